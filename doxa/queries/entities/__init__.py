"""Finds entities by their names."""
