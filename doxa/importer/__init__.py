"""Takes a file into a space through GraphQL, alike for a command and for an upload."""
