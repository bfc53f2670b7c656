"""`doxa watch`."""

import click


@click.command()
def watch() -> None:
    """Print commits as they happen."""
    raise click.UsageError("This is not built yet.")
