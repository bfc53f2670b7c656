// Notes that all of the space's passages have the terms of this version.
MATCH (s:Space {name: $space})
// include store/lock(s)
WITH s FILTER s.hidden IS NULL
SET s.termsVersion = $version
