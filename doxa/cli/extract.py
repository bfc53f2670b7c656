"""`doxa extract`."""

import click


@click.command()
def extract() -> None:
    """Extract claims from stored observations."""
    raise click.UsageError("This is not built yet.")
