"""The checks of `doxa doctor`."""
