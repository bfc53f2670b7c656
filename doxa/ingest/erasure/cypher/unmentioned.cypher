// Of these entities, those that no statement is about or has been; and of these sources, those that nothing comes from,
// each with whether it is rated.
RETURN COLLECT {
  UNWIND $entities AS id
  MATCH (e:Entity {space: $space, id: id}) USING INDEX SEEK e:Entity(space, id)
  WHERE NOT EXISTS { (e)<-[:SUBJECT|OBJECT]-() }
  RETURN id
} AS entities, COLLECT {
  UNWIND $sources AS id
  MATCH (s:Source {space: $space, id: id}) USING INDEX SEEK s:Source(space, id)
  WHERE NOT EXISTS { (s)<-[:STATED_BY]-() }
  RETURN {id: id, handle: elementId(s), rated: EXISTS { (s)<-[:RATES]-() }}
} AS sources
