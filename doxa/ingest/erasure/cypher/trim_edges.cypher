// Gives versions and conflicts the revisions that are left to them, and each version its number among those left.
UNWIND $rows AS row
MATCH (start)-[e]->() WHERE elementId(e) = row.handle AND start.space = $space
SET e.revision = row.revision, e.untilRevision = row.untilRevision, e.version = row.version
WITH e, row FILTER row.version IS NOT NULL
MATCH (c:Commit {space: $space, revision: row.revision})
USING INDEX SEEK c:Commit(space, revision)
SET e.recordedAt = c.recordedAt
