// A few of the claims at an entity that each of these hops follows.
UNWIND $hops AS hop
WITH $revision AS revision, $entity AS here,
// include queries/with_times
AS hop
CALL (here, hop, revision) {
  // include queries/hop
  RETURN c, along LIMIT 100
}
RETURN along,
// include queries/version
AS version
