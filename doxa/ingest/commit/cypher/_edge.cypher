// What a write needs of the support or rebuttal `e`. `force` is the strength of the claim that it comes from.
e {.id, .weight, .source, .firstEnds, .author, handle: elementId(e), rebuts: type(e) = 'REBUTS',
  by: startNode(e).id, claim: endNode(e).id, force: startNode(e).strength, standing: e.untilRevision = 2147483647,
  byWithdrawn: e.source IS NOT NULL
    AND EXISTS { WITH startNode(e) AS o MATCH (o)-[:WITHDRAWN_IN {untilRevision: 2147483647}]->() }}
