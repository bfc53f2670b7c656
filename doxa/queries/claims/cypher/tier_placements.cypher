// For each of these claims and observations: its handle, tier and pin, the last revision that stated it or brought it
// back, and the claims or observations at the other end of its evidence. A pin follows a claim into a join.
UNWIND $ids AS id
// include memory
LET move =
// include last_move
LET stated = coalesce(head(COLLECT {
  MATCH (t)<-[e:EVIDENCE_FOR]-() WHERE e.revision <= $revision RETURN max(e.revision)
}), t.revision)
LET renewed = CASE WHEN move.renews AND move.revision > stated THEN move.revision ELSE stated END
LET pins = [t IN COLLECT {
  MATCH (t)<-[j:JOINED WHERE j.revision <= $revision < j.untilRevision]-+(younger)
  WHERE move IS NULL OR any(each IN j WHERE each.revision > move.revision)
  RETURN younger
} |
// include last_move
]
RETURN id, elementId(t) AS handle, move.tier AS tier,
  any(pin IN pins + [move] WHERE coalesce(pin.pinned, false)) AS pinned,
  head(COLLECT {
    MATCH (c:Commit {space: $space, revision: renewed}) USING INDEX SEEK c:Commit(space, revision)
    RETURN toString(c.recordedAt)
  }) AS renewedAt,
  COLLECT {
    MATCH (t)<-[e:EVIDENCE_FOR]-()-[:FOUND_IN]->(other) WHERE e.revision <= $revision < e.untilRevision RETURN other.id
    UNION
    MATCH (t)<-[:FOUND_IN]-()-[e:EVIDENCE_FOR]->(other) WHERE e.revision <= $revision < e.untilRevision RETURN other.id
  } AS evidence,
  move.why AS why
