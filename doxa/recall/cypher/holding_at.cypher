// The claims that hold at each place: an entity, with the predicates to follow along and against.
WITH $hop AS hop
WITH $revision AS revision,
// include queries/with_times
AS visible
UNWIND $places AS place
CALL (place, visible, revision) {
  WITH place.entity AS here, visible {.*, along: place.along, against: place.against} AS hop, revision
  // include queries/hop
  RETURN c LIMIT 20
}
WITH DISTINCT c
RETURN
// include queries/version
AS version
