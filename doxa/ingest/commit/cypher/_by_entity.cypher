// The statements about the entity wanted[0], live or not; if wanted[1] lists origins, only those with one of them.
MATCH (about:Entity {space: $space, id: wanted[0]})<-[side:SUBJECT|OBJECT {untilRevision: 2147483647}]-(s)
USING INDEX SEEK about:Entity(space, id)
WHERE wanted[1] IS NULL OR side.origin IN wanted[1]
