// Format 3: finding what concerns a file, and the copies of a claim in other spaces.

CREATE FULLTEXT INDEX passage_paths IF NOT EXISTS FOR (n:Passage) ON EACH [n.paths]
OPTIONS {indexConfig: {`fulltext.analyzer`: 'whitespace'}};
CREATE INDEX statement_copied IF NOT EXISTS FOR (n:Statement) ON (n.copiedFrom);
