// Gives no rows if $guess is set and is not the time of the space's latest commit, or the space is hidden.
FILTER $guess IS NULL OR ([datetime($guess)] = COLLECT {
  MATCH (latest:Commit)
  USING INDEX SEEK latest:Commit(space, revision)
  WHERE latest.space = $space AND latest.revision >= $revision
  RETURN latest.recordedAt LIMIT 2
} AND EXISTS { MATCH (visible:Space {name: $space}) WHERE visible.hidden IS NULL })
