// Whether the claim or observation exists, and this author's standing feedback on it from this recall.
RETURN EXISTS { MATCH (n:Claim {space: $space, id: $about}) USING INDEX SEEK n:Claim(space, id) }
  OR EXISTS { MATCH (n:Observation {space: $space, id: $about}) USING INDEX SEEK n:Observation(space, id) } AS known,
  $recall IS NULL OR EXISTS { MATCH (r:Recall {space: $space, id: $recall}) WHERE $about IN r.hits } AS recalled,
  COLLECT {
    MATCH (o:Feedback {space: $space, about: $about})
    USING INDEX SEEK o:Feedback(space, about)
    WHERE o.author = $author AND coalesce(o.recall, '') = coalesce($recall, '')
      AND NOT EXISTS { (o)-[:WITHDRAWN_IN {untilRevision: 2147483647}]->() }
    RETURN o {.id, .helpful, handle: elementId(o)}
  } AS earlier
