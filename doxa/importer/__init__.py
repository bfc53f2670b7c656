"""Takes a file into a space through GraphQL, alike for a command, the Python client and an upload."""
