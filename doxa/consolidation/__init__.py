"""Background work. Its steps only propose; `ingest/validating.py` decides."""
