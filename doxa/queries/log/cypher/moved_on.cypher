// Of these spaces, each with a revision, those that are no longer at it.
RETURN COLLECT {
  UNWIND $heads AS head
  FILTER NOT EXISTS { MATCH (s:Space {name: head[0]}) WHERE s.revision = head[1] AND s.hidden IS NULL }
  RETURN head[0]
}
