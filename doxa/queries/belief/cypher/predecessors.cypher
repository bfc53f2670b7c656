// The claims that each one supersedes. Each comes with the entities and predicates at which its rivals are found.
UNWIND range(0, size($claims) - 1) AS index
WITH index, $claims[index][0] AS id, $claims[index][1] AS revision, $claims[index][2] AS places
UNWIND places AS place
WITH index, id, revision, place[0] AS here, {along: place[1], against: place[2]} AS hop
// include seek
FILTER c.supersededBy = id AND c.revision <= revision < c.untilRevision AND c.space = $space
WITH DISTINCT index, c
RETURN index,
// include version
ORDER BY c.position LIMIT $most
