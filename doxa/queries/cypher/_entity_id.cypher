// The id of the entity that has the folded name `name`. What is no name is taken for an id.
coalesce(head(COLLECT {
  MATCH (n:Name {space: $space, key: name})-[:NAMES]->(named)
  USING INDEX SEEK n:Name(space, key)
  WHERE n.revision <= $revision < n.untilRevision
  RETURN named.id
}), name)
