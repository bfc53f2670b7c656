// What goes with these nodes, which are to be erased: the handles of their remarks, keys, names, ratings, beliefs and
// records of use, each with any id.
UNWIND $handles AS handle
MATCH (n) WHERE elementId(n) = handle AND n.space = $space
CALL (n) {
  MATCH (n)<-[:ABOUT|CITES|FLAGS|KEY_OF|NAMES|RATES]-(other) RETURN other
  UNION ALL
  FILTER n:Claim OR n:Observation
  CALL (n) {
    MATCH (other:Feedback {space: $space, about: n.id}) USING INDEX SEEK other:Feedback(space, about) RETURN other
    UNION ALL
    MATCH (other:Belief) USING INDEX SEEK other:Belief(space, claim, revision)
    WHERE other.space = $space AND other.claim = n.id AND other.revision > 0 RETURN other
    UNION ALL
    MATCH (u:Usage {space: $space, of: n.id})
    UNWIND [u] + [(u)<-[:TOLD|FOUND]-(asker) | asker] AS other RETURN other
  }
  RETURN other
}
RETURN DISTINCT elementId(other) AS handle, other.id AS id
