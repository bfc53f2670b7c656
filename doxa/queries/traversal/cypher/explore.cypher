// Walks breadth first from $frontier, or from the entity that $entity names, and gives the claims of each hop.
// Each item of $plan is a leg's index and a hop's number within it. Within a leg no entity is expanded twice.
// It gives fewer hops than planned once it has seen $claims claims or $entities entities.
// Edges come by the thousand, so each is a list, which is quicker than a map. Only `_FoundEdge` in
// traversal/reachable.py reads it, so change the two together.
// include if_latest
// include entity
LET legs = [hop IN $legs |
// include with_times
]
RETURN entity, reduce(
  walk = {frontier: CASE WHEN entity IS NULL THEN $frontier ELSE [entity.id] END, seen: [], claims: 0, hops: []},
  next IN $plan |
  CASE WHEN walk.frontier = [] OR walk.claims >= $claims OR size(walk.seen) + size(walk.frontier) > $entities THEN walk
  ELSE head(COLLECT {
    CALL (walk, next, legs) {
      UNWIND CASE WHEN next.depth = 0 THEN walk.frontier ELSE [id IN walk.frontier WHERE NOT id IN walk.seen] END AS here
      WITH here, legs[next.leg] AS hop, $revision AS revision
      // include hop
      WITH c, here, along, CASE WHEN along THEN endNode(c) ELSE startNode(c) END AS there
      WHERE there:Entity
      WITH * LIMIT $claims
      RETURN collect(DISTINCT there.id) AS arrived, collect(
        [c.id, here, there.id] + [named IN [there] |
          // include name
        ] + [along] +
        CASE WHEN $periods THEN [toString(c.validFrom), toString(c.validUntil), c.shape] ELSE [] END) AS found
    }
    RETURN {
      frontier: arrived,
      seen: CASE WHEN next.depth = 0 THEN [] ELSE walk.seen END + walk.frontier,
      claims: walk.claims + size(found),
      hops: walk.hops + [found]
    }
  }) END
).hops AS hops
