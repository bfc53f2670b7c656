// The version that each claim had at a revision.
UNWIND $claims AS wanted
WITH wanted.id AS id, wanted.revision AS revision
// include version_at
RETURN revision,
// include version
AS version
