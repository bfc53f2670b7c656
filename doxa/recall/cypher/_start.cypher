// What every search for candidates begins with.
WITH $hop AS hop
WITH $revision AS revision, $vector AS vector,
// include queries/with_times
AS hop
