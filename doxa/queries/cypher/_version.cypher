// The fields of the version `c`. Versions come by the thousand, and a list is quicker to build and to read than a map.
// Only `view_of` in queries/views.py reads it, so change the two together.
// Reading all its properties at once is quicker than reading these one by one.
[own IN [properties(c)] | [own.id, own.version, own.subject, own.predicate, own.object, own.context,
 toString(own.validFrom), toString(own.validUntil), own.shape, own.status, own.supersededBy, own.writtenAs,
 own.backwards, toString(own.recordedAt), own.revision, own.untilRevision, own.negated,
 [named IN [startNode(c), endNode(c)] | coalesce(
// include name
 , named.value)],
 CASE WHEN own.object IS NULL THEN [endNode(c).datatype, endNode(c).language] END]][0]
