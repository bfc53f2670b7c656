// What every leg begins with.
WITH $hop AS hop
WITH $revision AS revision, $vector AS vector,
// include queries/with_times
AS hop
