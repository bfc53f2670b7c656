"""Doxa: a memory for AI agents that knows whether something is still true, and why."""

__version__ = "0.1.0"
