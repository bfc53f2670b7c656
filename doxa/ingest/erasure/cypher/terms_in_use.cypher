// The spellings of predicates and the contexts that statements use, and the nodes of these keys.
MATCH (s:Statement) USING INDEX SEEK s:Statement(space, id)
WHERE s.space = $space AND s.id IS NOT NULL
WITH collect(DISTINCT s.predicate) AS predicates, collect(DISTINCT s.context) AS contexts
RETURN predicates, contexts, COLLECT {
  UNWIND $predicates AS key
  MATCH (n:Predicate {space: $space, key: key}) USING INDEX SEEK n:Predicate(space, key)
  RETURN n {.key, handle: elementId(n)}
} AS predicateNodes, COLLECT {
  UNWIND $contexts AS key
  MATCH (n:Context {space: $space, key: key}) USING INDEX SEEK n:Context(space, key)
  RETURN n {.key, handle: elementId(n)}
} AS contextNodes
