// Those of these observations from which a claim was erased. To read one again would bring that back.
UNWIND $ids AS id
MATCH (o:Observation {space: $space, id: id})
USING INDEX SEEK o:Observation(space, id)
WHERE o.extracted = false
RETURN id
