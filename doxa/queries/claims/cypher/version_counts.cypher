// The number of each claim's last version up to a revision.
UNWIND $claims AS wanted
CALL (wanted) {
  MATCH ()-[c:CLAIM]->()
  USING INDEX SEEK c:CLAIM(space, id, revision)
  WHERE c.space = $space AND c.id = wanted[0] AND c.revision <= wanted[1]
  RETURN c ORDER BY c.space DESC, c.id DESC, c.revision DESC LIMIT 1
}
RETURN c.id, c.version
