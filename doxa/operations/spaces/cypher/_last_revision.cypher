// The revision of the last commit of the space `s`, or 0.
coalesce(head(COLLECT {
  MATCH (c:Commit)
  USING INDEX SEEK c:Commit(space, revision)
  WHERE c.space = s.name AND c.revision > 0
  RETURN c.revision ORDER BY c.space DESC, c.revision DESC LIMIT 1
}), 0)
