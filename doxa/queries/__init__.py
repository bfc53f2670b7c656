"""Reads, each from one snapshot of one space."""
