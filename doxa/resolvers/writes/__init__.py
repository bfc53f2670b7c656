"""The fields of Mutation. Each hands its work to `ingest` or `consolidation`."""
