// The built-in ontologies of the releases that have written to this store.
MATCH (o:Ontology) USING INDEX SEEK o:Ontology(id)
WHERE o.id STARTS WITH 'builtin_'
RETURN o {.id, .behaviours, .documents} AS ontology
