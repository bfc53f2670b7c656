// The space's watermarks, its features, the revision of its last erasure, and its incarnation.
MATCH (space:Space {name: $space})
RETURN coalesce(space.watermarks, '{}') AS watermarks, coalesce(space.features, []) AS features,
  coalesce(space.erasedIn, 0) AS erasedIn, coalesce(space.incarnation, '') AS incarnation
