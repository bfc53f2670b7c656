"""The Python client, and how commands reach a server."""
