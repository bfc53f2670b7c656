// The claims that each one supersedes. Each comes with the entities and predicates at which its rivals are found.
UNWIND range(0, size($claims) - 1) AS index
WITH index, $claims[index].id AS id, $claims[index].revision AS revision, $claims[index].places AS places
UNWIND places AS place
WITH index, id, revision, place.entity AS here, place {.along, .against} AS hop
// include seek
FILTER c.supersededBy = id AND c.revision <= revision < c.untilRevision AND c.space = $space
WITH DISTINCT index, c
RETURN index AS claimIndex,
// include version
AS item
ORDER BY c.position LIMIT $most
