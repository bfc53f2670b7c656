"""Writes a space out: as CSV, JSON Lines or RDF, or as a vault of Markdown notes."""
