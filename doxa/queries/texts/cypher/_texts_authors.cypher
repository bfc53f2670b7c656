// Of commits: the names of the keys that made them.
MATCH (n:Commit) USING INDEX SEEK n:Commit(space, revision)
WHERE n.space = $space AND n.revision > 0 AND n.author > $after
WITH DISTINCT n.author AS key
RETURN key, key AS id, {author: key} AS texts ORDER BY key
