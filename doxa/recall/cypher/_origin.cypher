// Whether `said`, a statement or observation, and its observation `o` come from where the caller asked.
(($speaker IS NULL OR o.speakerKey = $speaker) AND ($session IS NULL OR o.session = $session)
  AND all(tag IN $tags WHERE tag IN o.tags)
  AND ($source IS NULL OR EXISTS { (said)-[:STATED_BY]->(source) WHERE source.key = $source }))
