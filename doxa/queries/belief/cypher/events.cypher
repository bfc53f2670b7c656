// A page of the commits that gave each claim a new version or a new belief, oldest first: each one's revision and
// cause, whether the status changed, and a new claim's first statement. If $statusOnly, just those where it did.
UNWIND range(0, size($claims) - 1) AS index
WITH index, $claims[index].id AS id
LET versions = COLLECT {
  MATCH ()-[c:CLAIM]->()
  USING INDEX SEEK c:CLAIM(space, id, revision)
  WHERE c.space = $space AND c.id = id AND c.revision <= $revision
  RETURN c ORDER BY c.space, c.id, c.revision
}
CALL (id, versions) {
  CALL (id, versions) {
    UNWIND range(0, size(versions) - 1) AS at
    LET c = versions[at], before = CASE WHEN at > 0 THEN versions[at - 1].status END
    RETURN c.revision AS revision, coalesce(c.cause, 'STATED') AS cause, coalesce(before <> c.status, true) AS changed
    UNION ALL
    FILTER NOT $statusOnly
    MATCH (b:Belief)
    USING INDEX SEEK b:Belief(space, claim, revision)
    WHERE b.space = $space AND b.claim = id AND b.revision <= $revision AND b.cause IS NOT NULL
    RETURN b.revision AS revision, b.cause AS cause, false AS changed
  }
  WITH revision, max(cause) AS cause, max(changed) AS changed
  FILTER changed OR NOT $statusOnly
  RETURN revision, cause, changed ORDER BY revision SKIP $skip LIMIT $first
}
RETURN index AS claimIndex, {
  revision: revision,
  cause: cause,
  statusChanged: changed,
  firstStatement: CASE WHEN cause = 'STATED' THEN head(COLLECT {
    MATCH (claim:Claim {space: $space, id: id})<-[e:EVIDENCE_FOR]-(s)
    USING INDEX SEEK claim:Claim(space, id)
    WHERE e.revision = revision AND revision = versions[0].revision
    RETURN s.id ORDER BY s.id LIMIT 1
  }) END
} AS item
LIMIT $most
