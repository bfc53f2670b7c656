// A space's own ontology documents at a revision.
MATCH (d:OntologyDocument {space: $space})
USING INDEX SEEK d:OntologyDocument(space)
WHERE d.revision <= $revision < d.untilRevision
RETURN d.name AS name, d.turtle AS turtle, d.position AS position, d.revision AS revision
ORDER BY d.position
