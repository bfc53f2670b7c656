// A page of the claims that the commits after $since touched, and their number. Erased ones are left out.
MATCH (c:Commit)
USING INDEX SEEK c:Commit(space, revision)
WHERE c.space = $space AND $since < c.revision <= $revision
UNWIND coalesce(c.changed, []) + coalesce(c.joined, []) AS id
WITH DISTINCT id
FILTER EXISTS { MATCH (claim:Claim {space: $space, id: id}) USING INDEX SEEK claim:Claim(space, id) }
WITH id ORDER BY id
WITH collect(id) AS ids
RETURN ids[$skip..][..$first] AS page, size(ids) AS total
