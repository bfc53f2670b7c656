// Format 1: spaces, commits, statements and claims. docs/graph.md describes the graph.
//
// Uniqueness is a constraint where writers can race. Within a space the lock on its head already
// keeps ids apart, and a plain index is cheaper to write.
//
// No index that a reader uses holds a property that changes: a scan can miss an entry that moves.

CREATE CONSTRAINT doxa_store IF NOT EXISTS FOR (n:Doxa) REQUIRE n.name IS UNIQUE;
CREATE CONSTRAINT space_name IF NOT EXISTS FOR (n:Space) REQUIRE n.name IS UNIQUE;
CREATE CONSTRAINT ontology_id IF NOT EXISTS FOR (n:Ontology) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT commit_revision IF NOT EXISTS FOR (n:Commit) REQUIRE (n.space, n.revision) IS UNIQUE;

CREATE INDEX commit_time IF NOT EXISTS FOR (n:Commit) ON (n.space, n.recordedAt);
CREATE INDEX commit_import IF NOT EXISTS FOR (n:Commit) ON (n.space, n.import);
CREATE INDEX import_space IF NOT EXISTS FOR (n:Import) ON (n.space);
CREATE INDEX document_space IF NOT EXISTS FOR (n:OntologyDocument) ON (n.space);

CREATE INDEX entity_id IF NOT EXISTS FOR (n:Entity) ON (n.space, n.id);
CREATE INDEX name_key IF NOT EXISTS FOR (n:Name) ON (n.space, n.key);
CREATE INDEX source_key IF NOT EXISTS FOR (n:Source) ON (n.space, n.key);
CREATE INDEX source_id IF NOT EXISTS FOR (n:Source) ON (n.space, n.id);
CREATE INDEX context_key IF NOT EXISTS FOR (n:Context) ON (n.space, n.key);
CREATE INDEX predicate_key IF NOT EXISTS FOR (n:Predicate) ON (n.space, n.key);

CREATE INDEX observation_id IF NOT EXISTS FOR (n:Observation) ON (n.space, n.id);
CREATE INDEX observation_key IF NOT EXISTS FOR (n:Observation) ON (n.space, n.key);
CREATE INDEX observation_order IF NOT EXISTS FOR (n:Observation) ON (n.space, n.position);
CREATE INDEX observation_session IF NOT EXISTS FOR (n:Observation) ON (n.space, n.session, n.position);
CREATE INDEX observation_speaker IF NOT EXISTS FOR (n:Observation) ON (n.space, n.speakerKey);
CREATE INDEX statement_id IF NOT EXISTS FOR (n:Statement) ON (n.space, n.id);
CREATE INDEX claim_id IF NOT EXISTS FOR (n:Claim) ON (n.space, n.id);

CREATE INDEX version_id IF NOT EXISTS FOR ()-[c:CLAIM]-() ON (c.space, c.id, c.revision);
CREATE INDEX version_subject IF NOT EXISTS FOR ()-[c:CLAIM]-() ON (c.subject, c.predicateKey);
CREATE INDEX version_object IF NOT EXISTS FOR ()-[c:CLAIM]-() ON (c.object, c.predicateKey);
CREATE INDEX version_predicate IF NOT EXISTS FOR ()-[c:CLAIM]-() ON (c.space, c.predicateKey, c.position);
CREATE INDEX version_order IF NOT EXISTS FOR ()-[c:CLAIM]-() ON (c.space, c.position);
CREATE INDEX version_listed IF NOT EXISTS FOR ()-[c:CLAIM]-() ON (c.space, c.listed, c.position);

CREATE INDEX belief_claim IF NOT EXISTS FOR (n:Belief) ON (n.space, n.claim, n.revision);
CREATE INDEX belief_rebutted IF NOT EXISTS FOR (n:Belief) ON (n.space, n.rebutted);
CREATE INDEX support_id IF NOT EXISTS FOR ()-[e:SUPPORTS]-() ON (e.space, e.id);
CREATE INDEX rebuttal_id IF NOT EXISTS FOR ()-[e:REBUTS]-() ON (e.space, e.id);
CREATE INDEX remark_id IF NOT EXISTS FOR (n:Remark) ON (n.space, n.id);
CREATE INDEX proposal_space IF NOT EXISTS FOR (n:Proposal) ON (n.space);
CREATE INDEX dismissal_item IF NOT EXISTS FOR (n:Dismissal) ON (n.space, n.item);

// Recall. Doxa stems the words itself. The vector index depends on the model, and is made when that has loaded.
CREATE FULLTEXT INDEX passage_words IF NOT EXISTS FOR (n:Passage) ON EACH [n.scope, n.words]
OPTIONS {indexConfig: {`fulltext.analyzer`: 'whitespace'}};
CREATE INDEX passage_model IF NOT EXISTS FOR (n:Passage) ON (n.model, n.space);
CREATE CONSTRAINT model_id IF NOT EXISTS FOR (n:Model) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT usage_of IF NOT EXISTS FOR (n:Usage) REQUIRE (n.space, n.of) IS UNIQUE;
CREATE CONSTRAINT question_hash IF NOT EXISTS FOR (n:Question) REQUIRE (n.space, n.hash) IS UNIQUE;
CREATE CONSTRAINT recall_id IF NOT EXISTS FOR (n:Recall) REQUIRE (n.space, n.id) IS UNIQUE;
CREATE INDEX feedback_about IF NOT EXISTS FOR (n:Feedback) ON (n.space, n.about);

// For writers only. These keys are hashes that include the space.
CREATE INDEX claim_line1 IF NOT EXISTS FOR (n:Claim) ON (n.line1, n.extentEnd);
CREATE INDEX claim_line2 IF NOT EXISTS FOR (n:Claim) ON (n.line2, n.extentEnd);
CREATE INDEX claim_line3 IF NOT EXISTS FOR (n:Claim) ON (n.line3, n.extentEnd);
CREATE INDEX statement_fingerprint IF NOT EXISTS FOR (n:Statement) ON (n.fingerprint);
CREATE INDEX key_hash IF NOT EXISTS FOR (n:Key) ON (n.hash);
CREATE INDEX reply_hash IF NOT EXISTS FOR (n:Reply) ON (n.hash);
