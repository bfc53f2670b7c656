"""Background work. Its steps only propose; `ingest/mutations/proposal_validator.py` decides."""
