// The handles of the questions with these hashes.
UNWIND $hashes AS hash
MATCH (n:Question {space: $space, hash: hash})
RETURN elementId(n) AS handle
