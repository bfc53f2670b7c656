// Of ontology documents, in every version.
MATCH (n:OntologyDocument {space: $space}) USING INDEX SEEK n:OntologyDocument(space)
LET key = toString(n.revision) + ' ' + n.name
FILTER key > $after
RETURN key, n.name AS id, n {.turtle} AS texts ORDER BY key
