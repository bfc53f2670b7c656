// The stored belief of each claim, or else its sources.
// include each_claim
WITH index, claim, revision, wanted AS id
LET belief =
// include belief
LET sources = CASE WHEN belief IS NULL THEN
// include source_weights
END
RETURN collect({
  index: index, stored: belief {.base, .merit, .strength, .support, .rebuttal, .rivalry, .cyclic}, sources: sources
}) AS beliefs
