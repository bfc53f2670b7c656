// The statement with this id, and the copies that `end` has made of it.
MATCH (first:Statement {space: $space, id: wanted})<-[:AMENDS]-*(s)
USING INDEX SEEK first:Statement(space, id)
