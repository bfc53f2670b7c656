// The space's size and features, whether it has observations and passages with no vector, the entities and speakers that
// have one of these names, the speakers in these ranges of keys, and how many passages hold each term.
// include queries/if_latest
MATCH (space:Space {name: $space})
RETURN coalesce(space.passages, 0) AS passages, coalesce(space.terms, 0) AS terms,
  coalesce(space.features, []) AS features,
  EXISTS { MATCH (o:Observation) USING INDEX SEEK o:Observation(space, id) WHERE o.space = $space AND o.id > '' }
    AS hasObservations,
  EXISTS { MATCH (p:Passage {model: '', space: $space}) USING INDEX SEEK p:Passage(model, space) } AS hasUnembedded,
  EXISTS { MATCH (p:Predicate {space: $space, key: 'hasname'}) USING INDEX SEEK p:Predicate(space, key) }
    AS hasGivenNames,
  EXISTS { MATCH (o:Proposal {space: $space}) USING INDEX SEEK o:Proposal(space) } AS hasProposals,
  COLLECT {
    UNWIND $names AS key
    CALL (key) {
      MATCH (n:Name {space: $space, key: key})-[:NAMES]->(origin)
      USING INDEX SEEK n:Name(space, key)
      WHERE n.revision <= $revision < n.untilRevision
      RETURN origin, $revision AS revision LIMIT 8
    }
    LET entity =
    // include queries/root
    RETURN {entry: key, id: entity.id}
  } AS entities,
  [key IN $speakers WHERE EXISTS {
    MATCH (o:Observation {space: $space, speakerKey: key}) USING INDEX SEEK o:Observation(space, speakerKey)
  }] AS speakers,
  COLLECT {
    UNWIND $accented AS keys
    CALL (keys) {
      MATCH (o:Observation) USING INDEX SEEK o:Observation(space, speakerKey)
      WHERE o.space = $space AND keys[0] <= o.speakerKey < keys[1]
      RETURN DISTINCT o.speakerKey AS key LIMIT 20
    }
    RETURN DISTINCT key
  } AS accentedSpeakers,
  [query IN $queries | COUNT {
    CALL db.index.fulltext.queryNodes('passage_words', query, {limit: $most}) YIELD score RETURN score
  }] AS counts
