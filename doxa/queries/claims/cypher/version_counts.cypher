// The number of each claim's last version up to a revision.
UNWIND $claims AS wanted
CALL (wanted) {
  MATCH ()-[c:CLAIM]->()
  USING INDEX SEEK c:CLAIM(space, id, revision)
  WHERE c.space = $space AND c.id = wanted.id AND c.revision <= wanted.revision
  RETURN c ORDER BY c.space DESC, c.id DESC, c.revision DESC LIMIT 1
}
RETURN c.id AS id, c.version AS number
