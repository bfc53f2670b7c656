// All versions `c` at the entity `here` that `hop` follows. A loop that it follows both ways comes once.
CALL (here, hop) {
  UNWIND hop.along AS key
  MATCH ()-[c:CLAIM]->()
  USING INDEX SEEK c:CLAIM(subject, predicateKey)
  WHERE c.subject = here AND c.predicateKey STARTS WITH key
  RETURN c, true AS along
  UNION ALL
  UNWIND hop.against AS key
  MATCH ()-[c:CLAIM]->()
  USING INDEX SEEK c:CLAIM(object, predicateKey)
  WHERE c.object = here AND c.predicateKey STARTS WITH key
    AND NOT (c.subject = here AND any(other IN hop.along WHERE c.predicateKey STARTS WITH other))
  RETURN c, false AS along
}
