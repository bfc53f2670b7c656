"""The commands under "Reading" in `doxa --help`."""
