"""The doxa command."""
