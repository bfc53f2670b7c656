// Statements, each with what it is about, who said it where, and the claim that holds it or held it last.
// Those that the write under way is adding have no claim yet, and are left out.
UNWIND $wanted AS wanted
// include by_{by}
WITH DISTINCT s WHERE EXISTS { (s)-[:EVIDENCE_FOR]->() }
WITH s LIMIT $most
RETURN elementId(s),
  [s.id, s.predicate, s.value, s.context, toString(s.validFrom), toString(s.validUntil), toString(s.observedAt),
    s.ending, s.epistemicType, s.confidence, s.span, s.key, s.amends, s.negated, s.extractor, s.copiedFrom],
  head([(s)-[r:SUBJECT]->(e) WHERE r.untilRevision = 2147483647 |
    // include entity
  + [elementId(r), r.origin]]) AS subject,
  head([(s)-[r:OBJECT]->(e) WHERE r.untilRevision = 2147483647 |
    // include entity
  + [elementId(r), r.origin]]) AS object,
  head([(s)-[:STATED_BY]->(n) | [n.id, elementId(n)]]) AS source,
  head([(s)-[:FOUND_IN]->(n) | [n.id, elementId(n)]]) AS observation,
  head(COLLECT {
    MATCH (s)-[e:EVIDENCE_FOR]->(c)
    RETURN [c.id, CASE WHEN e.untilRevision = 2147483647 THEN elementId(e) END, e.hold] ORDER BY e.revision DESC
  }) AS holder
