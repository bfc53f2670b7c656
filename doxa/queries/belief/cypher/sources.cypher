// A page of the sources by folded name, or the one that $key names, each with its trust.
MATCH (source:Source)
USING INDEX SEEK source:Source(space, key)
WHERE source.space = $space AND source.key >= $key AND source.key <= $lastKey AND source.revision <= $revision
WITH source, $revision AS revision ORDER BY source.space, source.key SKIP $skip LIMIT $first
RETURN source.id AS id, source.name AS name,
// include trust
AS trust
