// The turns just before and after each of these, nearest first.
UNWIND $turns AS turn
RETURN turn[0], COLLECT {
  MATCH (o:Observation)
  USING INDEX SEEK o:Observation(space, session, position)
  WHERE o.space = $space AND o.session = turn[1] AND o.position < turn[2] AND o.revision <= $revision
  RETURN o.id ORDER BY o.space DESC, o.session DESC, o.position DESC LIMIT $reach
}, COLLECT {
  MATCH (o:Observation)
  USING INDEX SEEK o:Observation(space, session, position)
  WHERE o.space = $space AND o.session = turn[1] AND o.position > turn[2] AND o.revision <= $revision
  RETURN o.id ORDER BY o.space, o.session, o.position LIMIT $reach
}
