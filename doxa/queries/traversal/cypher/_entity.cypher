// Sets `entity` to the id and name of the entity that $entity names, or to null.
WITH $entity AS name
LET id =
// include entity_id
WITH head(COLLECT {
  MATCH (named:Entity {space: $space, id: id})
  USING INDEX SEEK named:Entity(space, id)
  WHERE named.revision <= $revision
  RETURN {id: named.id, name:
    // include name
  }
}) AS entity
