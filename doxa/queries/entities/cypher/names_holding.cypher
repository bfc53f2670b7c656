// Names that start with one of $starts, and of the first $most others those that match $pattern, with their entities.
CALL () {
  UNWIND $starts AS start
  CALL (start) {
    MATCH (n:Name)
    USING INDEX SEEK n:Name(space, key)
    WHERE n.space = $space AND n.key STARTS WITH start AND n.revision <= $revision < n.untilRevision
    RETURN n LIMIT $limit
  }
  RETURN n
  UNION
  MATCH (n:Name)
  USING INDEX SEEK n:Name(space, key)
  WHERE n.space = $space AND n.key > ''
  WITH n, n.key AS key LIMIT $most
  FILTER normalize(key, NFD) =~ $pattern AND NOT key STARTS WITH $keys AND n.revision <= $revision < n.untilRevision
  RETURN n ORDER BY size(key), key LIMIT $limit
}
MATCH (n)-[:NAMES]->(origin)
WITH n, origin, $revision AS revision
LET named =
// include root
RETURN n.key AS entry, named.id AS id,
// include name
AS name
