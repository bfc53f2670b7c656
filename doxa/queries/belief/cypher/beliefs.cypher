// The stored belief of each claim, or else its sources.
// include each_claim
WITH index, claim, revision, wanted AS id
LET belief =
// include belief
LET voices = CASE WHEN belief IS NULL THEN
// include voices
END
RETURN collect([index, CASE WHEN belief IS NOT NULL THEN
  [belief.base, belief.merit, belief.strength, belief.support, belief.rebuttal, belief.rivalry, belief.cyclic]
END, voices])
