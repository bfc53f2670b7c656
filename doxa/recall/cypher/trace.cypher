// Logs recalls, counts a use of each hit, and links the first few hits of each to one another.
// One that was read before an erasure or a drop is left out, since it may hold what is gone.
// Those take the same lock, so that none slips in behind them.
UNWIND $spaces AS name
FILTER EXISTS { MATCH (s:Space {name: name}) WHERE s.hidden IS NULL }
MERGE (lock:Question {space: name, hash: 'lock'})
// include store/lock(lock)
WITH name, lock
OPTIONAL MATCH (space:Space {name: name}) WHERE space.hidden IS NULL
CALL (space, lock) {
  FILTER space IS NULL
  DELETE lock
}
FILTER space IS NOT NULL
UNWIND $recalls[name] AS given
FILTER coalesce(space.incarnation, '') = given.incarnation AND coalesce(space.erasedIn, 0) <= given.revision
CALL (given) {
  MERGE (question:Question {space: given.space, hash: given.hash})
  SET question.askedAt = given.instant
  MERGE (r:Recall {space: given.space, id: given.id})
  WITH question, r WHERE r.at IS NULL
  SET r.query = given.query, r.author = given.author, r.revision = given.revision, r.at = datetime(given.at),
    r.hits = given.hits, r.doubt = given.doubt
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
  SET link.count = coalesce(link.count, 0) + 1, link.lastAt = given.instant
}
