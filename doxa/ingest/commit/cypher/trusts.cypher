// These sources' handles, the handles of their current ratings, and their trust as it stood at a revision.
UNWIND $ids AS id
MATCH (source:Source {space: $space, id: id})
USING INDEX SEEK source:Source(space, id)
WITH source, $revision AS revision
RETURN source.id, elementId(source),
  head([(source)<-[:RATES]-(t) WHERE t.untilRevision = 2147483647 | [elementId(t), t.revision]]),
// include queries/trust
