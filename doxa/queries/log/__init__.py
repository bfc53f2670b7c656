"""Reads the log of commits, also for subscriptions."""
