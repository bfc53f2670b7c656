// The fields of the version `c`, in the order that views.view_of reads them.
[c.id, c.version, c.subject, c.predicate, c.object, c.context, toString(c.validFrom), toString(c.validUntil), c.shape,
 c.status, c.supersededBy, c.writtenAs, c.backwards, toString(c.recordedAt), c.revision, c.untilRevision, c.negated,
 [named IN [startNode(c), endNode(c)] | coalesce(
// include name
 , named.value)]]
