// Each of these entities, and those that have been merged into it, the entity itself first.
UNWIND $ids AS id
MATCH (top:Entity {space: $space, id: id})<-[m:MERGED_INTO WHERE m.revision <= $revision < m.untilRevision]-*(named)
USING INDEX SEEK top:Entity(space, id)
WHERE top.revision <= $revision
LET merge = head([(named)-[up:MERGED_INTO]->() WHERE up.revision <= $revision < up.untilRevision | up])
RETURN id AS family, named.id AS member, elementId(named) AS handle,
// include name
  AS name, named.formerNames AS formerNames, endNode(merge).id AS parent, elementId(merge) AS mergeHandle, COLLECT {
    MATCH (named)<-[:NAMES]-(n) WHERE n.revision <= $revision < n.untilRevision
    RETURN {entry: n.key, spelling: n.name, handle: elementId(n)} ORDER BY n.revision, n.key
  } AS names
ORDER BY size(m), named.id
