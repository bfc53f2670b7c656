// The removal that stands on the observation `o` in the snapshot, or null: an edit took it out of its document.
head([(o)<-[:ABOUT]-(removal:Removal) WHERE removal.revision <= $revision
  AND NOT EXISTS { (removal)-[w:WITHDRAWN_IN]->() WHERE w.revision <= $revision < w.untilRevision }
  | {since: toString(removal.validUntil), successor: removal.successor}])
