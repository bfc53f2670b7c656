// Logs recalls, counts a use of each hit, and links the first few hits of each to one another.
// One that was read before an erasure is dropped, since it may hold what was erased.
// An erasure holds the same lock, so that none slips in behind it.
UNWIND $recalls AS given
MATCH (space:Space {name: given.space})
FILTER space.hidden IS NULL AND given.revision <= space.revision
MERGE (lock:Question {space: given.space, hash: 'lock'})
SET lock.space = lock.space
WITH given, space
FILTER coalesce(space.erasedIn, 0) <= given.revision
CALL (given) {
  MERGE (question:Question {space: given.space, hash: given.hash})
  MERGE (r:Recall {space: given.space, id: given.id})
  WITH question, r WHERE r.at IS NULL
  SET r.query = given.query, r.author = given.author, r.revision = given.revision, r.at = datetime(given.at),
    r.hits = given.hits
  CALL (given, question, r) {
    UNWIND given.hits AS hit
    MERGE (u:Usage {space: given.space, of: hit})
    SET u.count = coalesce(u.count, 0) + 1, u.lastRecalledAt = r.at
    CREATE (r)-[:TOLD]->(u)
    MERGE (question)-[:FOUND]->(u)
    ON CREATE SET u.questions = coalesce(u.questions, 0) + 1
    RETURN collect(u)[..$linked] AS top
  }
  UNWIND top AS one
  UNWIND top AS other
  FILTER one.of < other.of
  MERGE (one)-[link:RECALLED_WITH]->(other)
  SET link.count = coalesce(link.count, 0) + 1
}
