// The ids of the rivals that overlap each claim.
// include each_claim
RETURN index, [(claim)-[e:CONFLICTS_WITH]-(rival) WHERE e.revision <= revision < e.untilRevision | rival.id] AS rivals
