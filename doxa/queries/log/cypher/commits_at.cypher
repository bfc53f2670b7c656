// Commits by revision.
UNWIND $revisions AS revision
MATCH (c:Commit {space: $space, revision: revision})
USING INDEX SEEK c:Commit(space, revision)
// include commit
