"""Reads strength, trust, conflicts, lineage and the review queue."""
