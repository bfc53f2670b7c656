// A page of the audit log, newest first. An id starts with its time.
MATCH (a:Audit)
USING INDEX SEEK a:Audit(id)
WHERE a.id > ''
RETURN properties(a) AS entry ORDER BY a.id DESC SKIP $skip LIMIT $first
