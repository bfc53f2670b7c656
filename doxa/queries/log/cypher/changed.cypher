// A page of the claims that each commit changed.
UNWIND $revisions AS revision
MATCH (c:Commit {space: $space, revision: revision})
USING INDEX SEEK c:Commit(space, revision)
RETURN revision, c.changed[$skip..][..$first] AS ids
