// The latest revisions, up to $last, that opened or closed a version at an entity.
// include at_entity
UNWIND [c.revision, c.untilRevision] AS changed
WITH DISTINCT changed WHERE changed <= $last
RETURN changed ORDER BY changed DESC LIMIT $first
