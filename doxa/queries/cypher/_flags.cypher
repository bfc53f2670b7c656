// The flags that stand on `flagged` at `revision`.
[(flagged)<-[:FLAGS]-(flag) WHERE flag.revision <= revision
  AND NOT EXISTS { (flag)-[w:WITHDRAWN_IN]->() WHERE w.revision <= revision < w.untilRevision } | flag.flags]
