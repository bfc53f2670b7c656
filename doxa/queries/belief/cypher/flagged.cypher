// For each of these flags that stands: its handle, and the id of what it is about.
UNWIND $ids AS id
MATCH (o:Remark {space: $space, id: id})
USING INDEX SEEK o:Remark(space, id)
WHERE o.hostile AND o.revision <= $revision AND NOT
// include withdrawn
RETURN id, elementId(o) AS handle, o.about AS about
