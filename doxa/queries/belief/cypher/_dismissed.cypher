// Whether a reviewer has let the conflict `id` stand.
EXISTS {
  MATCH (o:Dismissal {space: $space, item: id})
  USING INDEX SEEK o:Dismissal(space, item)
  WHERE o.revision <= $revision AND NOT
  // include withdrawn
}
