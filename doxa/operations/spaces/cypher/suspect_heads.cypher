// The spaces, of all or of the one named, whose head seems not to be their last commit. It takes no lock, so one that
// is being written to may be among them.
MATCH (s:Space)
USING INDEX SEEK s:Space(name)
WHERE s.name >= coalesce($space, '') AND ($space IS NULL OR s.name = $space) AND s.hidden IS NULL
FILTER s.revision <>
// include last_revision
RETURN s.name AS name
