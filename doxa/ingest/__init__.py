"""Writes: the one write path, and the mutations, extraction and erasure that use it."""
