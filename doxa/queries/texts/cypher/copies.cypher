// Each copy of one of these claims, in any space: its space, and the claims that have held it, the latest first.
UNWIND $origins AS origin
MATCH (s:Statement {copiedFrom: origin})
USING INDEX SEEK s:Statement(copiedFrom)
RETURN s.space AS space,
  COLLECT { MATCH (s)-[e:EVIDENCE_FOR]->(c) RETURN c.id ORDER BY e.revision DESC } AS claims
LIMIT $most
