// The sources of each claim.
// include each_claim
RETURN index,
// include source_weights
AS sources
