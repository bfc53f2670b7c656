// The first few passages of `t`.
COLLECT {
  MATCH (t)<-[:INDEXES]-(p)
  WITH p, vector LIMIT 4
  RETURN
  // include passage
}
