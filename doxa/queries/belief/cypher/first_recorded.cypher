// When each claim's first version was recorded, and the feedback on it.
UNWIND range(0, size($claims) - 1) AS index
CALL (index) {
  MATCH ()-[c:CLAIM]->()
  USING INDEX SEEK c:CLAIM(space, id, revision)
  WHERE c.space = $space AND c.id = $claims[index].id AND c.revision > 0
  RETURN c ORDER BY c.space, c.id, c.revision LIMIT 1
}
WITH index, c, c.id AS id
RETURN index AS claimIndex, {recordedAt: toString(c.recordedAt), feedback:
// include feedback
} AS item
