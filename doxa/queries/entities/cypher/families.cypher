// Each of these entities, and those that have been merged into it, in the order of entities.Member's fields.
UNWIND $ids AS id
MATCH (top:Entity {space: $space, id: id})<-[m:MERGED_INTO WHERE m.revision <= $revision < m.untilRevision]-*(named)
USING INDEX SEEK top:Entity(space, id)
WHERE top.revision <= $revision
LET merge = head([(named)-[up:MERGED_INTO]->() WHERE up.revision <= $revision < up.untilRevision | up])
RETURN id, named.id, elementId(named),
// include name
  AS name, named.formerNames, endNode(merge).id, elementId(merge), COLLECT {
    MATCH (named)<-[:NAMES]-(n) WHERE n.revision <= $revision < n.untilRevision
    RETURN [n.key, n.name, elementId(n)] ORDER BY n.revision, n.key
  }
ORDER BY size(m), named.id
