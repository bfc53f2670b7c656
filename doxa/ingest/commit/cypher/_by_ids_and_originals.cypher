// The statement with this id, those that it is a copy of, and its copies.
MATCH (named:Statement {space: $space, id: wanted})
USING INDEX SEEK named:Statement(space, id)
CALL (named) {
  MATCH (named)-[:AMENDS]->*(s) RETURN s
  UNION
  MATCH (named)<-[:AMENDS]-+(s) RETURN s
}
