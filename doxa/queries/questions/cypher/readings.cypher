// What a pattern needs of the claims that pass a filter's comparisons. Only `reading_of` in readings.py reads it.
// The first $shown also come as whole versions, which saves a small question a statement.
// include if_latest
CALL () {
  // include start_{start}
  // include compared_{compared}
  WITH c, backwards
  // include order_{order}
  LIMIT $limit
  // Reading all its properties at once is quicker than reading these one by one.
  WITH c, backwards, properties(c) AS own
  WITH c, backwards, own, own.validFrom AS since, own.validUntil AS until
  RETURN collect([own.id, own.subject, own.object, own.predicate, own.backwards, backwards,
    CASE own.shape WHEN 'TIMELESS' THEN null ELSE
      // include instant(since)
    END,
    // include instant(until)
    , CASE WHEN $detailed THEN [[named IN [startNode(c), endNode(c)] |
      // include name
    ], endNode(c).value, endNode(c).datatype, endNode(c).language, own.status, own.contextKey] END
  ]) AS readings, collect(CASE WHEN $shown > 0 THEN c END)[..$shown] AS shown
}
RETURN readings, [c IN shown |
// include version
] AS versions
