"""The HTTP application and the process that runs it."""
