// The statements that were live at a revision, each with its entities, source, claim and any hold.
MATCH (s:Statement)-[e:EVIDENCE_FOR]->(claim)
USING INDEX SEEK s:Statement(space, id)
WHERE s.space = $space AND s.id IS NOT NULL AND e.revision <= $revision < e.untilRevision
RETURN [s.id, s.predicate, s.value, s.context, toString(s.validFrom), toString(s.validUntil), toString(s.observedAt),
    s.ending, s.epistemicType, s.confidence, null, null, s.amends, s.negated] AS fields,
  head([(s)-[r:SUBJECT]->(entity) WHERE r.revision <= $revision < r.untilRevision | entity.id]) AS subject,
  head([(s)-[r:OBJECT]->(entity) WHERE r.revision <= $revision < r.untilRevision | entity.id]) AS object,
  head([(s)-[:STATED_BY]->(source) | source.id]) AS source, e.hold AS hold, claim.id AS claim
