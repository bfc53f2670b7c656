// The models have read these observations.
UNWIND $ids AS id
MATCH (o:Observation {space: $space, id: id})<-[:INDEXES]-(p)
USING INDEX SEEK o:Observation(space, id)
WHERE p.unread IS NOT NULL
REMOVE p.unread
