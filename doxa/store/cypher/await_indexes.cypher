// Waits up to an hour for new indexes to fill.
CALL db.awaitIndexes(3600)
