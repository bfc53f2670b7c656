"""The commands under "Curating" in `doxa --help`."""
