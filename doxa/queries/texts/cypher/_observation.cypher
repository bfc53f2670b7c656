// The fields of the observation `o`, in the order that observations._view reads them.
[o.id, o.key, o.text, head([(o)-[:STATED_BY]->(source) | source.name]), o.speaker, o.session, toString(o.observedAt),
 o.tags, o.metadata, o.revision,
// include withdrawn
, COLLECT {
  LET flagged = o, revision = $revision
  UNWIND
  // include flags
  AS flags
  UNWIND flags AS flag
  RETURN DISTINCT flag
}, head([said IN [o] |
// include agent
]), o.paths, o.undated, o.outcome]
