// All versions `c` of the snapshot and before it that have the entity $entity at either end.
WITH $entity AS name
WITH
// include entity_id
AS here, {along: [''], against: ['']} AS hop
// include seek
FILTER c.space = $space AND c.revision <= $revision
