"""Connecting coding agents: their configuration files, and what their hooks do."""
