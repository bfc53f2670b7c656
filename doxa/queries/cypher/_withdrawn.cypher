// Whether `o` stands withdrawn in the snapshot.
EXISTS { (o)-[w:WITHDRAWN_IN]->() WHERE w.revision <= $revision < w.untilRevision }
