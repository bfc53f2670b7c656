// For each of these conflicts that a reviewer has let stand, the commit in which that was decided.
UNWIND $ids AS id
MATCH (o:Dismissal {space: $space, item: id})
USING INDEX SEEK o:Dismissal(space, item)
WHERE o.revision <= $revision AND NOT
// include withdrawn
RETURN id, max(o.revision) AS revision
