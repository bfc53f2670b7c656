"""The commands under "Consolidation" in `doxa --help`."""
