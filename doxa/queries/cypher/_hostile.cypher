// Whether screening holds the observation `o` in quarantine.
EXISTS {
  MATCH (o)<-[:FLAGS]-(flag) WHERE flag.hostile AND flag.revision <= $revision
    AND NOT EXISTS { (flag)-[w:WITHDRAWN_IN]->() WHERE w.revision <= $revision < w.untilRevision }
}
