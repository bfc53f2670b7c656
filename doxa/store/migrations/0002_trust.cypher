// Format 2: API keys, the audit log, and indexes by which all that a space holds can be found.

CREATE CONSTRAINT api_key_id IF NOT EXISTS FOR (n:ApiKey) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT audit_id IF NOT EXISTS FOR (n:Audit) REQUIRE n.id IS UNIQUE;
CREATE INDEX note_space IF NOT EXISTS FOR (n:Note) ON (n.space);
CREATE INDEX trust_space IF NOT EXISTS FOR (n:Trust) ON (n.space);
CREATE INDEX ontology_space IF NOT EXISTS FOR (n:Ontology) ON (n.space);
CREATE INDEX reply_space IF NOT EXISTS FOR (n:Reply) ON (n.space);
