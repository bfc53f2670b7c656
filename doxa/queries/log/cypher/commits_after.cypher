// The commit `$after` and some that follow it, with a slice of the claims that each changed, as those stood before and
// after. An end of a claim is given as all that can name it. No rows if the space is being dropped.
MATCH (commit:Commit)
USING INDEX SEEK commit:Commit(space, revision)
WHERE commit.space = $space AND $after <= commit.revision <= $last
FILTER NOT EXISTS { MATCH (s:Space {name: $space}) WHERE s.hidden IS NOT NULL }
LET changed = CASE WHEN commit.revision > $after THEN coalesce(commit.changed, []) ELSE [] END
RETURN commit {.revision, recordedAt: toString(commit.recordedAt), .ontology, .naming} AS head, commit.hash AS hash,
  commit.erased IS NOT NULL AS erasure, size(changed) AS changedCount, COLLECT {
    UNWIND changed[$skip..$skip + $most] AS id
    UNWIND [commit.revision - 1, commit.revision] AS revision
    // include version_at
    WITH DISTINCT startNode(c) AS subject, endNode(c) AS object, c {.predicate, .contextKey, .status, .negated} AS claim
    RETURN claim {.*, ends: [top IN [subject, object] | COLLECT {
      MATCH (top:Entity)<-[m:MERGED_INTO WHERE m.revision <= commit.revision < m.untilRevision]-*(member)
      UNWIND [member.id] + [(member)<-[:NAMES]-(n) WHERE n.revision <= commit.revision < n.untilRevision | n.key] AS key
      RETURN key
    }]}
  } AS claims
