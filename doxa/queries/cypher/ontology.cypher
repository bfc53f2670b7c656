// Compiled property behaviours.
MATCH (o:Ontology {id: $id})
RETURN o.behaviours AS behaviours
