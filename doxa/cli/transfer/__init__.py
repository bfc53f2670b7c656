"""The commands under "In and out" in `doxa --help`."""
