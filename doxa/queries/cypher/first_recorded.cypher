// When each claim's first version was recorded.
UNWIND range(0, size($claims) - 1) AS index
CALL (index) {
  MATCH ()-[c:CLAIM]->()
  USING INDEX c:CLAIM(space, id, revision)
  WHERE c.space = $space AND c.id = $claims[index][0] AND c.revision > 0
  RETURN c ORDER BY c.space, c.id, c.revision LIMIT 1
}
RETURN index, toString(c.recordedAt)
