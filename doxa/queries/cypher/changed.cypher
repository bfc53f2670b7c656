// A page of the claims that each commit changed.
UNWIND $revisions AS revision
MATCH (c:Commit {space: $space, revision: revision})
USING INDEX c:Commit(space, revision)
RETURN revision, c.changed[$skip..][..$first]
