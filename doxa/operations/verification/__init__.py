"""Checking a space against its log, and its claims against its statements."""
