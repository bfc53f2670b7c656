"""Finds credentials, hidden text and instructions to models in what callers send."""
