// The claims between two entities that pass the filters of $hop.
// They come as three lists of one length, which the driver reads far faster than a row for each.
WITH $hop AS hop
WITH $revision AS revision,
// include queries/with_times
AS hop
MATCH ()-[c:CLAIM]->()
USING INDEX SEEK c:CLAIM(space, position)
WHERE c.space = $space AND c.position > '' AND c.object IS NOT NULL AND c.object <> c.subject AND
// include queries/visible
WITH c LIMIT $most
RETURN collect(c.id) AS claims, collect(c.subject) AS subjects, collect(c.object) AS objects
