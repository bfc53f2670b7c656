// The unfinished import of this file, if there is one.
MATCH (i:Import {space: $space})
USING INDEX SEEK i:Import(space)
WHERE i.finishedIn = 2147483647 AND i.name = $name AND i.fingerprint = $fingerprint
RETURN i.id AS id, toString(i.observedAt) AS observedAt, elementId(i) AS handle
