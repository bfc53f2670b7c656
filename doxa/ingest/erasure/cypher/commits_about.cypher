// The revisions of the commits that concerned one of the ids that are keys of $ids.
MATCH (c:Commit)
USING INDEX SEEK c:Commit(space, revision)
WHERE c.space = $space AND c.revision > 0
  AND any(ids IN [c.claims, c.observations, c.admitted, c.withdrawn, c.entities, c.rated]
    WHERE any(id IN coalesce(ids, []) WHERE $ids[id] IS NOT NULL))
RETURN c.revision AS revision
