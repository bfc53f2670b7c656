// The claim or observation `t` that has the id `id`. No row if there is none.
CALL (id) {
  MATCH (t:Claim {space: $space, id: id}) USING INDEX SEEK t:Claim(space, id) RETURN t
  UNION ALL
  MATCH (t:Observation {space: $space, id: id}) USING INDEX SEEK t:Observation(space, id)
  WHERE t.revision <= $revision
  RETURN t
}
