"""The writes that change earlier revisions: `erase` and `rescreen`."""
