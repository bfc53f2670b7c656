// The statements with this fingerprint.
MATCH (s:Statement {fingerprint: wanted})
USING INDEX SEEK s:Statement(fingerprint)
