// Of these spaces, each with a revision, those that are no longer at it.
RETURN COLLECT {
  UNWIND $heads AS head
  FILTER NOT EXISTS { MATCH (s:Space {name: head.space}) WHERE s.revision = head.revision AND s.hidden IS NULL }
  RETURN head.space
} AS spaces
