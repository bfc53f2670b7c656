// A page of the claims that have had a version opened or closed at an entity after $since, and their number.
// include at_entity
FILTER $since < c.revision OR $since < c.untilRevision <= $revision
WITH DISTINCT c.id AS id ORDER BY id
WITH collect(id) AS ids
RETURN ids[$skip..][..$first] AS page, size(ids) AS total
