// The spaces, of all or of the one named, whose ontology rests on another built-in one than $builtin.
MATCH (s:Space)
USING INDEX SEEK s:Space(name)
WHERE s.name >= coalesce($space, '') AND ($space IS NULL OR s.name = $space) AND s.hidden IS NULL
MATCH (c:Commit {space: s.name, revision: s.revision})
USING INDEX SEEK c:Commit(space, revision)
MATCH (o:Ontology {id: c.ontology})
USING INDEX SEEK o:Ontology(id)
FILTER coalesce(o.builtin, o.id) <> $builtin
RETURN s.name AS name
