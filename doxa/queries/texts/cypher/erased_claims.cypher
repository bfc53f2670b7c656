// The ids of the claims that the commit `$erasure` erased.
MATCH (c:Commit {space: $space, revision: $erasure})
USING INDEX SEEK c:Commit(space, revision)
RETURN [id IN coalesce(c.erased, []) WHERE id STARTS WITH 'clm_'] AS ids
