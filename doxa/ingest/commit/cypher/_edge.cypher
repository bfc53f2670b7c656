// The fields of the edge `e`, in the order that network.Network._keep reads them.
[e.id, type(e) = 'REBUTS', startNode(e).id, endNode(e).id, e.weight, e.source, e.firstEnds, elementId(e),
  e.untilRevision = 2147483647, e.author, startNode(e).strength,
  e.source IS NOT NULL AND EXISTS { WITH startNode(e) AS o MATCH (o)-[:WITHDRAWN_IN {untilRevision: 2147483647}]->() }]
