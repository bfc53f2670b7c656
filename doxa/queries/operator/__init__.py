"""Runs an operator's own Cypher, if it only reads."""
