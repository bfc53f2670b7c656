"""Reads conversations, documents and git histories as observations."""
