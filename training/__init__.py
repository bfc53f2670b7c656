"""Trains the adapter in `doxa/models/tagger`. docs/internals/training.md explains how."""
