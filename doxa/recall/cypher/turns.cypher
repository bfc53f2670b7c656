// The turns just before and after each of these, nearest first.
UNWIND $turns AS turn
RETURN turn.id AS id, COLLECT {
  MATCH (o:Observation)
  USING INDEX SEEK o:Observation(space, session, position)
  WHERE o.space = $space AND o.session = turn.session AND o.position < turn.position AND o.revision <= $revision
  RETURN o.id ORDER BY o.space DESC, o.session DESC, o.position DESC LIMIT $reach
} AS earlier, COLLECT {
  MATCH (o:Observation)
  USING INDEX SEEK o:Observation(space, session, position)
  WHERE o.space = $space AND o.session = turn.session AND o.position > turn.position AND o.revision <= $revision
  RETURN o.id ORDER BY o.space, o.session, o.position LIMIT $reach
} AS later
