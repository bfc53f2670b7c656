"""`doxa connect`."""

import click


@click.command()
def connect() -> None:
    """Connect a coding agent to Doxa."""
    raise click.UsageError("This is not built yet.")
