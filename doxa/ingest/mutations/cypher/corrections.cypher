// The CORRECTS edges that these commits opened and that still stand, or that they closed.
UNWIND $revisions AS revision
MATCH (c:Commit {space: $space, revision: revision})
USING INDEX SEEK c:Commit(space, revision)
WHERE c.operation IN ['CORRECT', 'AMEND', 'REVERT', 'RESOLVE_CONFLICT', 'ACCEPT']
UNWIND c.changed AS id
MATCH (old:Claim {space: $space, id: id})<-[e:CORRECTS]-(new)
USING INDEX SEEK old:Claim(space, id)
WHERE (e.revision = revision AND e.untilRevision = 2147483647) OR e.untilRevision = revision
RETURN elementId(e) AS handle, e.revision = revision AS stands,
  new.id AS new, elementId(new) AS newHandle, old.id AS old, elementId(old) AS oldHandle
