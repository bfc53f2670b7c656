// Projects these edges, whose ends are plain numbers, into Graph Data Science. It reads nothing of the store.
UNWIND range(0, size($sources) - 1) AS at
RETURN gds.graph.project($name, $sources[at], $targets[at], {}, {undirectedRelationshipTypes: ['*']})
