// Makes a space's writers wait until this transaction ends, and gives its own properties.
MATCH (s:Space {name: $space})
// include store/lock(s)
RETURN properties(s) AS properties
