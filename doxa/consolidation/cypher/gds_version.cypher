// It fails where Graph Data Science is not installed.
RETURN gds.version() AS version
