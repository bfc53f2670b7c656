// The id of the entity that has the folded name `name`. What is no name is taken for an id.
// It knows nothing of keys and merges: where a space has those, entities.entity_key gives it an id.
coalesce(head(COLLECT {
  MATCH (n:Name {space: $space, key: name})-[:NAMES]->(bearer)
  USING INDEX SEEK n:Name(space, key)
  WHERE n.revision <= $revision < n.untilRevision
  RETURN bearer.id
}), name)
