// One entity, by name or id.
// include entity
RETURN entity
