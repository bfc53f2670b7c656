// The space's watermarks, its features, and the revision of its last erasure.
MATCH (space:Space {name: $space})
RETURN coalesce(space.watermarks, '{}'), coalesce(space.features, []), coalesce(space.erasedIn, 0)
