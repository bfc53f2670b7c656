// The claim that each joined id reads as: the one that holds its first statement, else the one it ended up in.
UNWIND $claims AS wanted
MATCH (younger:Claim {space: $space, id: wanted.id})-[join:JOINED]->()
USING INDEX SEEK younger:Claim(space, id)
WHERE join.revision <= wanted.revision < join.untilRevision
RETURN wanted.id AS id, wanted.revision AS revision, coalesce(
  head(COLLECT {
    MATCH (s:Statement {space: $space, id: join.statement})-[e:EVIDENCE_FOR]->(holder)
    USING INDEX SEEK s:Statement(space, id)
    WHERE e.revision <= wanted.revision < e.untilRevision
    RETURN holder.id
  }),
  head(COLLECT {
    MATCH path = (younger)-[j:JOINED WHERE j.revision <= wanted.revision < j.untilRevision]->+(older)
    RETURN older.id ORDER BY length(path) DESC
  })) AS target
