// The ids of the live claims at one entity.
WITH $entity AS here, {along: [''], against: ['']} AS hop
// include queries/seek
FILTER c.space = $space AND c.untilRevision = 2147483647 AND c.status <> 'DEPRECATED'
RETURN c.id AS id LIMIT $most
