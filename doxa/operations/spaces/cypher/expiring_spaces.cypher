// The spaces that have a recall or a reply past its retention, or a reply that has no time yet.
MATCH (s:Space)
USING INDEX SEEK s:Space(name)
WHERE s.name >= coalesce($space, '') AND ($space IS NULL OR s.name = $space) AND s.hidden IS NULL
FILTER EXISTS {
  MATCH (r:Recall) USING INDEX SEEK r:Recall(space, id) WHERE r.space = s.name AND r.id < $firstKeptRecall
} OR EXISTS {
  MATCH (r:Reply {space: s.name}) USING INDEX SEEK r:Reply(space)
  WHERE r.storedAt IS NULL OR r.storedAt < $repliesSince
}
RETURN s.name AS name
