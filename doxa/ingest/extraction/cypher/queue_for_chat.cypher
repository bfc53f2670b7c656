// Gives observations another place in the language model's queue. An empty one is outside it.
UNWIND $places AS each
MATCH (o:Observation {space: $space, id: each.id})<-[:INDEXES]-(p)
USING INDEX SEEK o:Observation(space, id)
WHERE p.forChat > ''
SET p.forChat = each.place
