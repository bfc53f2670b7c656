// Gives versions and conflicts the revisions that are left to them, and each version its number among those left.
UNWIND $rows AS row
MATCH (start)-[e]->() WHERE elementId(e) = row[0] AND start.space = $space
SET e.revision = row[1], e.untilRevision = row[2], e.version = row[3]
WITH e, row FILTER row[3] IS NOT NULL
MATCH (c:Commit {space: $space, revision: row[1]})
USING INDEX SEEK c:Commit(space, revision)
SET e.recordedAt = c.recordedAt
