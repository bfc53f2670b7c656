// Deletes up to $most of what the recall log has past its retention, and gives how many. The counts of use stay.
// Questions go before the recalls that asked them, by which alone an erasure finds a question.
CALL () {
  MATCH (n:Question)
  USING INDEX SEEK n:Question(space, hash)
  WHERE n.space = $space AND n.hash > '' AND n.hash <> 'lock' AND coalesce(n.askedAt, 0) < $recallsSince
  RETURN n
  UNION ALL
  MATCH (n:Recall)
  USING INDEX SEEK n:Recall(space, id)
  WHERE n.space = $space AND n.id < $firstKeptRecall
  RETURN n
}
WITH n LIMIT $most
CALL (n) {
  MATCH (n:Recall)-[:TOLD]->()-[link:RECALLED_WITH]->() WHERE coalesce(link.lastAt, 0) < $recallsSince
  DELETE link
}
DETACH DELETE n
RETURN count(*) AS count
