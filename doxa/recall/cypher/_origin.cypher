// Whether `said`, a statement or observation, and its observation `o` come from where the caller asked.
// `named` says that it is about an entity that one of the paths names.
(($speaker IS NULL OR o.speakerKey = $speaker) AND ($session IS NULL OR o.session = $session)
  AND all(tag IN $tags WHERE tag IN o.tags)
  AND ($source IS NULL OR EXISTS { (said)-[:STATED_BY]->(source) WHERE source.key = $source })
  AND ($paths = [] OR named OR any(own IN o.paths WHERE any(path IN $paths
    WHERE path = own OR '.' IN [path, own] OR own STARTS WITH path + '/' OR path STARTS WITH own + '/')))
  AND ($agent IS NULL OR toLower($agent) = toLower(
  // include queries/agent
  )))
