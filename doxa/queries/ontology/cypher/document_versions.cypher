// The texts that one ontology document has had up to a revision, newest first.
MATCH (d:OntologyDocument {space: $space})
USING INDEX SEEK d:OntologyDocument(space)
WHERE d.name = $name AND d.revision <= $revision
WITH d ORDER BY d.revision DESC SKIP $skip LIMIT $first
RETURN d.name AS name, d.turtle AS turtle, d.position AS position, d.revision AS revision,
  CASE WHEN d.untilRevision <= $revision THEN d.untilRevision END AS untilRevision,
  d.fromFolder IS NOT NULL AS fromFolder
