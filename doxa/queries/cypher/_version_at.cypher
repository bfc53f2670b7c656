// The version `c` that the claim `id` had at `revision`. No row if it had none.
CALL (id, revision) {
  MATCH ()-[c:CLAIM]->()
  USING INDEX SEEK c:CLAIM(space, id, revision)
  WHERE c.space = $space AND c.id = id AND c.revision <= revision
  WITH c ORDER BY c.space DESC, c.id DESC, c.revision DESC LIMIT 1
  FILTER revision < c.untilRevision
  RETURN c
}
