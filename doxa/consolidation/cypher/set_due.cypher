// Notes when each of these memories is next to be looked at, if ever.
UNWIND $rows AS row
WITH row.id AS id, row.at AS at
// include queries/memory
CALL (t) {
  MATCH (t)<-[:ABOUT]-(due:Due)
  DETACH DELETE due
}
FILTER at IS NOT NULL
CREATE (:Due {space: $space, dueAt: at})-[:ABOUT]->(t)
