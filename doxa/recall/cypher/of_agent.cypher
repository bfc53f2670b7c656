// Those of these observations that an agent recorded, and of these claims for which it recorded a statement.
RETURN COLLECT {
  UNWIND $ids AS id
  CALL (id) {
    MATCH (said:Observation {space: $space, id: id}) USING INDEX SEEK said:Observation(space, id) RETURN said
    UNION ALL
    MATCH (claim:Claim {space: $space, id: id})<-[e:EVIDENCE_FOR]-(said) USING INDEX SEEK claim:Claim(space, id)
    WHERE e.revision <= $revision < e.untilRevision
    RETURN said ORDER BY said.id DESC LIMIT 100
  }
  FILTER toLower($agent) = toLower(
  // include queries/agent
  )
  RETURN DISTINCT id
} AS ids
