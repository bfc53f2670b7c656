// What these commits made live, what they withdrew, the keys that they gave nodes of their own,
// whether one of them changed the ontology, what they did to trust, quarantine and canonical status, and the
// entities that they named, merged or split.
LET commits = COLLECT {
  UNWIND $revisions AS revision
  MATCH (c:Commit {space: $space, revision: revision})
  USING INDEX SEEK c:Commit(space, revision)
  RETURN c
}
RETURN COLLECT { UNWIND commits AS c UNWIND c.admitted AS id RETURN id } AS admitted,
  COLLECT { UNWIND commits AS c UNWIND c.withdrawn AS id RETURN id } AS withdrawn,
  COLLECT { UNWIND commits AS c MATCH (k)-[:KEYED_IN]->(c) WHERE k.freedIn IS NULL RETURN elementId(k) } AS keys,
  EXISTS {
    MATCH (d:OntologyDocument {space: $space})
    USING INDEX SEEK d:OntologyDocument(space)
    WHERE d.revision IN $revisions OR d.untilRevision IN $revisions
  } AS editedOntology,
  COLLECT { UNWIND commits AS c UNWIND c.rated AS id RETURN id } AS rated,
  COLLECT { UNWIND commits AS c UNWIND c.released AS id RETURN id } AS released,
  COLLECT { UNWIND commits AS c UNWIND c.quarantined AS id RETURN id } AS quarantined,
  COLLECT {
    UNWIND commits AS c
    UNWIND range(0, size(coalesce(c.changed, [])) - 1) AS at
    FILTER c.causes[at] IN ['CANONIZED', 'DECANONIZED']
    RETURN {claim: c.changed[at], canonized: c.causes[at] = 'CANONIZED'}
  } AS canon,
  COLLECT { UNWIND commits AS c UNWIND c.entities AS id RETURN id } AS entities
