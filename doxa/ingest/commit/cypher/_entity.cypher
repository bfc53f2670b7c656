// The id, handle and name of the entity `e`.
[e.id, elementId(e), e.name]
