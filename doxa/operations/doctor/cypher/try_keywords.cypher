// The scopes of the passages that a full-text search finds.
CALL db.index.fulltext.queryNodes('passage_words', $query, {limit: 10}) YIELD node
RETURN DISTINCT node.scope AS scope
