// An entry of the index of names that starts with $prefix, if there is one.
MATCH (n:Name)
USING INDEX SEEK n:Name(space, key)
WHERE n.space = $space AND n.key STARTS WITH $prefix AND n.revision <= $revision < n.untilRevision
RETURN n.key AS key LIMIT 1
