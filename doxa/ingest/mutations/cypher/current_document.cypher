// The handle of the current version of an ontology document.
MATCH (d:OntologyDocument {space: $space})
USING INDEX SEEK d:OntologyDocument(space)
WHERE d.name = $name AND d.untilRevision = 2147483647
RETURN elementId(d) AS handle
