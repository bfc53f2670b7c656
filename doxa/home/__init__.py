"""Finds the server of a home, starts one if there is none, and sends it requests."""
