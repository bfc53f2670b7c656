// The fields of the version `c`, in the order that views.view_of reads them.
[c.id, c.version, c.subject, startNode(c).name, c.predicate, c.object, coalesce(endNode(c).name, endNode(c).value),
 c.context, toString(c.validFrom), toString(c.validUntil), c.shape, c.status, c.supersededBy, c.writtenAs,
 c.backwards, toString(c.recordedAt), c.revision, c.untilRevision, c.negated]
