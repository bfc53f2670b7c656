// The space's watermarks and features.
MATCH (space:Space {name: $space})
RETURN coalesce(space.watermarks, '{}'), coalesce(space.features, [])
