// These sources' handles, the handles of their current ratings, and their trust as it stood at a revision.
UNWIND $ids AS id
MATCH (source:Source {space: $space, id: id})
USING INDEX SEEK source:Source(space, id)
WITH source, $revision AS revision
LET rating = head([(source)<-[:RATES]-(t) WHERE t.untilRevision = 2147483647 | t])
RETURN source.id AS id, elementId(source) AS handle, elementId(rating) AS ratingHandle, rating.revision AS ratedIn,
// include queries/trust
AS trust
