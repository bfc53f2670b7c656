// A space's incarnation, and the revision of its last erasure. No row comes back if it is hidden.
MATCH (s:Space {name: $space}) WHERE s.hidden IS NULL
RETURN coalesce(s.incarnation, '') AS incarnation, coalesce(s.erasedIn, 0) AS erasedIn
