// Takes a space from readers and writers. Without its latest commit, no server's guess at its head holds.
MATCH (s:Space {name: $space})
SET s.hidden = coalesce(s.hidden, 'dropped'), s.claimedBy = $token
WITH s
MATCH (c:Commit {space: $space, revision: s.revision})
USING INDEX SEEK c:Commit(space, revision)
DETACH DELETE c
