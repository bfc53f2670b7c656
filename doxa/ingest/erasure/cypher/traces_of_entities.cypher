// The claims that have had a version at one of these entities, and every name and key that they have had.
UNWIND $ids AS id
MATCH (e:Entity {space: $space, id: id})
USING INDEX SEEK e:Entity(space, id)
RETURN id, COLLECT { MATCH (e)-[c:CLAIM]-() RETURN DISTINCT c.id } AS claims,
  [e.name] + [(e)<-[:NAMES]-(n) | n.name] AS names
