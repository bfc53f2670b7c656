// The Belief that the claim `id` had at `revision`. Null if it had none.
head(COLLECT {
  MATCH (b:Belief)
  USING INDEX SEEK b:Belief(space, claim, revision)
  WHERE b.space = $space AND b.claim = id AND b.revision <= revision
  RETURN b ORDER BY b.space DESC, b.claim DESC, b.revision DESC LIMIT 1
})
