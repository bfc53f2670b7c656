// The claim that each joined id reads as: the one that holds its first statement, else the one it ended up in.
UNWIND $claims AS wanted
MATCH (younger:Claim {space: $space, id: wanted[0]})-[join:JOINED]->()
USING INDEX SEEK younger:Claim(space, id)
WHERE join.revision <= wanted[1] < join.untilRevision
RETURN wanted[0], wanted[1], coalesce(
  head(COLLECT {
    MATCH (s:Statement {space: $space, id: join.statement})-[e:EVIDENCE_FOR]->(holder)
    USING INDEX SEEK s:Statement(space, id)
    WHERE e.revision <= wanted[1] < e.untilRevision
    RETURN holder.id
  }),
  head(COLLECT {
    MATCH path = (younger)-[j:JOINED WHERE j.revision <= wanted[1] < j.untilRevision]->+(older)
    RETURN older.id ORDER BY length(path) DESC
  }))
