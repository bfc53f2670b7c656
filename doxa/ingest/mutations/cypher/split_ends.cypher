// For each end of a statement that this commit gave another origin: the statement, whether it is the object, and the
// origins before and after.
MATCH (c:Commit {space: $space, revision: $revision})
USING INDEX SEEK c:Commit(space, revision)
UNWIND c.moved AS id
MATCH (was)<-[old:SUBJECT|OBJECT]-(s:Statement {space: $space, id: id})-[new:SUBJECT|OBJECT]->(became)
USING INDEX SEEK s:Statement(space, id)
WHERE old.untilRevision = $revision AND new.revision = $revision AND type(old) = type(new)
RETURN id, type(old) = 'OBJECT' AS isObject,
  coalesce(old.origin, was.id) AS before, coalesce(new.origin, became.id) AS after
