"""Follows claims from entity to entity."""
