"""`doxa hook`."""

import click


@click.command()
def hook() -> None:
    """What a coding agent's hooks run."""
    raise click.UsageError("This is not built yet.")
