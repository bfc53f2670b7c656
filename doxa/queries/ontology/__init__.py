"""Reads a space's ontology documents, and what its claims suggest for them."""
