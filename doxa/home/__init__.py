"""Finds the server of a home or starts one, for the commands and for `Doxa` and `AsyncDoxa`."""
