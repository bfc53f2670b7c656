// The labels, properties and ties of `n`: all that its commitment covers.
{labels: labels(n), properties:
// include timed
, ties: CASE
  WHEN n:Statement THEN head(COLLECT {
    LET subject = [(n)-[r:SUBJECT]->(e) WHERE r.untilRevision = 2147483647 | [e.id, r.origin]]
    LET object = [(n)-[r:OBJECT]->(e) WHERE r.untilRevision = 2147483647 | [e.id, r.origin]]
    RETURN [subject[0][0], object[0][0], subject[0][1], object[0][1],
      head([(n)-[:STATED_BY]->(source) | source.id]), head([(n)-[:FOUND_IN]->(o) | o.id])] + subject[1..] + object[1..]
  })
  WHEN n:Observation OR n:Name OR n:Trust OR n:Remark THEN [(n)-[:STATED_BY|NAMES|RATES|ABOUT|FLAGS]->(about) | about.id]
  WHEN n:Note THEN [(c)-[:HAS_NOTE]->(n) | c.revision]
  ELSE []
END}
