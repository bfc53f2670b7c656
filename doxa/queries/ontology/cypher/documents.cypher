// A space's own ontology documents at a revision.
MATCH (d:OntologyDocument {space: $space})
USING INDEX SEEK d:OntologyDocument(space)
WHERE d.revision <= $revision < d.untilRevision
RETURN d.name, d.turtle, d.position, d.revision
ORDER BY d.position
