"""`doxa mcp`."""

import click


@click.command()
def mcp() -> None:
    """Serve MCP over standard input and output."""
    raise click.UsageError("This is not built yet.")
