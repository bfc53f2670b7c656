"""The Python client of a Doxa at a known URL. It needs only httpx and three small modules of `core`."""
