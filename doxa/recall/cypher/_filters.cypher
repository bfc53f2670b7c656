// Keeps the claim or observation `t` if it passes every filter, and sets `memory` to its id with either
// the claim's `version` or the fields of the observation, and whether it has `faded`. One that is `known` passes.
LET move = CASE WHEN NOT (known OR $cold) THEN
// include queries/last_move
END
FILTER coalesce(move.why, '') <> 'archived'
CALL (t, known, hop, revision) {
  FILTER known
  RETURN t {.id} AS fields
  UNION ALL
  FILTER NOT known AND t:Claim AND $claims
  WITH t, hop, revision, t.id AS id
  // include queries/version_at
  LET backwards = c.backwards IS NOT NULL
  FILTER
  // include queries/visible
  AND
  // include queries/of_members
  AND ($around IS NULL OR c.subject IN $around OR c.object IN $around)
  AND (NOT $byOrigin OR EXISTS {
    MATCH (t)<-[e:EVIDENCE_FOR]-(s)
    WHERE e.revision <= revision AND (revision < e.untilRevision OR c.status = 'DEPRECATED')
    WITH s AS said, head([(s)-[:FOUND_IN]->(found) | found]) AS o,
      c.subject IN $files OR c.object IN $files AS named
    FILTER
    // include origin
  })
  RETURN {id: c.id, version:
  // include queries/version
  } AS fields
  UNION ALL
  FILTER NOT known AND t:Observation AND $observations AND t.space = $space AND t.revision <= revision
  WITH t AS o, t AS said, false AS named, hop, revision
  FILTER $outcomes = [] OR o.outcome IN $outcomes
  FILTER o.outcome IS NULL OR NOT any(own IN [(o)<-[:INDEXES]-(task) | task.conditions]
    WHERE any(word IN coalesce(own, []) WHERE left(word, $nameChars) IN $conditionNames AND NOT word IN $conditions))
  FILTER (NOT $byOrigin OR
    // include origin
  ) AND NOT
  // include queries/withdrawn
  LET hostile =
  // include queries/hostile
  FILTER NOT hostile OR 'QUARANTINED' IN hop.statuses
  CALL (o, hop, revision) {
    MATCH (o)<-[:FOUND_IN]-(s)-[e:EVIDENCE_FOR]->(claim)
    WHERE e.revision <= revision AND coalesce(e.hold, '') <> 'UNSURE'
      AND NOT EXISTS { (s)-[later:EVIDENCE_FOR]->() WHERE e.revision < later.revision <= revision }
    WITH claim.id AS id, e, hop, revision LIMIT 100
    // include queries/version_at
    LET backwards = c.backwards IS NOT NULL
    WITH e, (revision < e.untilRevision OR c.status = 'DEPRECATED') AND c.status IN hop.statuses
      AND ($around IS NULL OR c.subject IN $around OR c.object IN $around) AND
    // include queries/of_members
    AS fits,
    // include queries/visible
    AS holds
    RETURN count(e) AS stated, count(CASE WHEN fits THEN e END) AS fitting,
      count(CASE WHEN fits AND holds THEN e END) AS holding, count(e.hold) AS held
  }
  FILTER (holding > 0 OR any(range IN $observed WHERE range[0] <= o.position < range[1]))
    AND (fitting > 0 OR (hostile AND $members IS NULL AND $around IS NULL) OR ($anyStatus AND $members IS NULL AND (held = 0 OR held < stated)
      AND ($around IS NULL OR o.speakerKey IN $aroundNames)))
    AND (NOT $distrust OR NOT EXISTS {
      MATCH (o)-[:STATED_BY]->()<-[:RATES]-(rating)
      WHERE rating.revision <= revision < rating.untilRevision AND (rating.untrusted OR rating.assigned = 0)
    } OR (fitting > 0 AND 'QUARANTINED' IN hop.statuses))
  RETURN o {.id, .speakerKey, .session, .position, .tags, hasClaims: EXISTS { (o)<-[:FOUND_IN]-() }, removal:
  // include queries/removal
  } AS fields
}
LET memory = fields {.*, faded: move.tier = 'COLD'}
