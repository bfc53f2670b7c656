// For each of these observations: whether the rules have read it, and whether a model has.
// One from which something was erased is left out, since reading it again would bring that back.
UNWIND $ids AS id
MATCH (o:Observation {space: $space, id: id})
USING INDEX SEEK o:Observation(space, id)
WHERE coalesce(o.extracted, true)
RETURN id, o.extracted IS NOT NULL OR EXISTS { (o)<-[:FOUND_IN]-(s) WHERE s.extractor = $rules } AS byRules,
  EXISTS { (o)<-[:KEY_OF]-(k) WHERE k.hash = k.content } AS byModel
