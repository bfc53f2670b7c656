"""Reads the texts beside the claims: observations, sessions, summaries, and what an erasure has left."""
