"""Extracts claims from observations, by rules or with a language model, and admits them."""
