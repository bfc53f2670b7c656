// The statements that were live at a revision, each with its entities, source, claim and any hold.
MATCH (s:Statement)-[e:EVIDENCE_FOR]->(claim)
USING INDEX SEEK s:Statement(space, id)
WHERE s.space = $space AND s.id IS NOT NULL AND e.revision <= $revision < e.untilRevision
RETURN
  // include ingest/statement
  AS statement,
  head([(s)-[r:SUBJECT]->(entity) WHERE r.revision <= $revision < r.untilRevision | entity {.id, origin: null}]) AS subject,
  head([(s)-[r:OBJECT]->(entity) WHERE r.revision <= $revision < r.untilRevision | entity {.id}]) AS object,
  head([(s)-[:STATED_BY]->(source) | source {.id}]) AS source, null AS observation,
  {claim: claim.id, hold: e.hold} AS holder
