// Notes when each of these memories is next to be looked at, if ever.
UNWIND $rows AS row
WITH row[0] AS id, row[1] AS at
// include queries/memory
CALL (t) {
  MATCH (t)<-[:ABOUT]-(due:Due)
  DETACH DELETE due
}
FILTER at IS NOT NULL
CREATE (:Due {space: $space, dueAt: at})-[:ABOUT]->(t)
