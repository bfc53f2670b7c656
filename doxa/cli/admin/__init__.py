"""The commands under "For admins" in `doxa --help`."""
