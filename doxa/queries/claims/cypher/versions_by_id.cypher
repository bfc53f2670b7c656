// The version that each claim had at a revision.
UNWIND $claims AS wanted
WITH wanted[0] AS id, wanted[1] AS revision
// include version_at
RETURN revision,
// include version
