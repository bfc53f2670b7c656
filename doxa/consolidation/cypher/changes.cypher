// The first commits after $since, each with the observations that came and went, the claims that changed,
// and the memories that may now fade again. What an edit took out of a document counts as withdrawn.
MATCH (c:Commit)
USING INDEX SEEK c:Commit(space, revision)
WHERE c.space = $space AND $since < c.revision <= $revision
WITH c ORDER BY c.space, c.revision LIMIT $first
RETURN c.revision AS revision,
  [id IN coalesce(c.admitted, []) WHERE id STARTS WITH 'obs_'] AS observations,
  [id IN coalesce(c.withdrawn, []) WHERE id STARTS WITH 'obs_'] + COLLECT {
    UNWIND [id IN coalesce(c.admitted, []) WHERE id STARTS WITH 'rmv_'] AS id
    MATCH (removal:Remark {space: $space, id: id})-[:ABOUT]->(o)
    USING INDEX SEEK removal:Remark(space, id)
    RETURN o.id
  } AS withdrawn,
  coalesce(c.changed, []) AS claims,
  CASE WHEN c.operation IN ['UNPIN', 'RESTORE', 'DECANONIZE']
    THEN coalesce(c.claims, []) + coalesce(c.observations, []) ELSE [] END AS mayFadeAgain
