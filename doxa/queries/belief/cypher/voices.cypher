// The sources of each claim.
// include each_claim
RETURN index,
// include voices
AS sources
