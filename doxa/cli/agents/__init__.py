"""The commands under "For agents" in `doxa --help`."""
