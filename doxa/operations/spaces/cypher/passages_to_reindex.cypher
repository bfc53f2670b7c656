// The space's passages whose terms have a Latin letter from outside ASCII, or whose text may have a terminal code.
CALL () {
  MATCH (t:Claim) USING INDEX SEEK t:Claim(space, id) WHERE t.space = $space AND t.id IS NOT NULL RETURN t
  UNION ALL
  MATCH (t:Observation) USING INDEX SEEK t:Observation(space, id) WHERE t.space = $space AND t.id IS NOT NULL RETURN t
}
MATCH (t)<-[:INDEXES]-(p)
LET text = coalesce(p.text, substring(t.text, p.start, p.end - p.start))
FILTER p.words =~ '.*[\\xC0-\\x{2AF}].*' OR text =~ '(?s).*[\\[\\e].*'
RETURN elementId(p) AS handle, p.words AS words, text
