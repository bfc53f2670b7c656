// Statements, each with what it is about, who said it where, and the claim that holds it or held it last.
// Those that the write under way is adding have no claim yet, and are left out.
UNWIND $wanted AS wanted
// include by_{by}
WITH DISTINCT s WHERE EXISTS { (s)-[:EVIDENCE_FOR]->() }
WITH s LIMIT $most
RETURN
  // include statement
  AS statement,
  head([(s)-[r:SUBJECT]->(e) WHERE r.untilRevision = 2147483647 |
    e {.id, .name, handle: elementId(e), edge: elementId(r), origin: r.origin}]) AS subject,
  head([(s)-[r:OBJECT]->(e) WHERE r.untilRevision = 2147483647 |
    e {.id, .name, handle: elementId(e), edge: elementId(r), origin: r.origin}]) AS object,
  head([(s)-[:STATED_BY]->(n) | n {.id, handle: elementId(n)}]) AS source,
  head([(s)-[:FOUND_IN]->(n) | n {.id, handle: elementId(n)}]) AS observation,
  head(COLLECT {
    MATCH (s)-[e:EVIDENCE_FOR]->(c)
    RETURN {claim: c.id, edge: CASE WHEN e.untilRevision = 2147483647 THEN elementId(e) END, hold: e.hold}
    ORDER BY e.revision DESC
  }) AS holder
