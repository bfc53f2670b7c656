// Deletes the passages of these claims and observations, and gives their number and that of their terms.
UNWIND $handles AS handle
MATCH (n)<-[:INDEXES]-(p) WHERE elementId(n) = handle AND n.space = $space
WITH p, CASE p.words WHEN '' THEN 0 ELSE size(split(p.words, ' ')) END AS terms
DETACH DELETE p
RETURN count(*) AS passages, sum(terms) AS terms
