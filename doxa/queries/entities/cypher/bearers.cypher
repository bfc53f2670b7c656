// For each of these entries of the index of names, and each of these ids: the spelling, the entity that it was
// given to, and the id, handle and name of the entity that it means.
// include if_latest
RETURN COLLECT {
  CALL () {
    UNWIND $entries AS entry
    CALL (entry) {
      MATCH (n:Name {space: $space, key: entry})-[:NAMES]->(origin)
      USING INDEX SEEK n:Name(space, key)
      WHERE n.revision <= $revision < n.untilRevision
      RETURN n.name AS spelling, origin LIMIT $most
    }
    RETURN entry, spelling, origin
    UNION ALL
    UNWIND $ids AS entry
    MATCH (origin:Entity {space: $space, id: entry})
    USING INDEX SEEK origin:Entity(space, id)
    WHERE origin.revision <= $revision
    RETURN entry, entry AS spelling, origin
  }
  LET revision = $revision
  LET named =
  // include root
  RETURN {entry: entry, spelling: spelling, origin: origin.id, id: named.id, handle: elementId(named), name:
    // include name
  }
} AS bearers
