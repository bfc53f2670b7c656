"""The commands under "Running" in `doxa --help`."""
