// Sets `entity` to the id and name of the entity that $entity names, or to null.
WITH $entity AS name
LET id =
// include entity_id
WITH head(COLLECT {
  MATCH (e:Entity {space: $space, id: id})
  USING INDEX SEEK e:Entity(space, id)
  WHERE e.revision <= $revision
  RETURN [e.id, e.name]
}) AS entity
