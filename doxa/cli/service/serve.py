"""`doxa serve`."""

import sys
from pathlib import Path
from typing import Any

import click

from doxa.cli.common import home_option
from doxa.cli.server_imports import importing_server


@click.command()
@home_option
@click.option("--host", default="127.0.0.1", show_default=True, help="Any but loopback needs API keys.")
@click.option("--port", default=7411, show_default=True, type=click.IntRange(0, 65535), help="0 picks a free one.")
@click.option("--demo", is_flag=True, help='Load fictional sample data into the space "demo".')
@click.option(
    "--ontologies",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    metavar="DIR",
    help="Load the ontology files in this folder. Default: `ontologies` in the home.",
)
@click.option("--log", type=click.Choice(["text", "json"]), help="Default: text on a terminal, else JSON.")
@click.option("--log-requests", is_flag=True, help="Log every request, not only those that were denied or failed.")
@click.option("--on-demand", is_flag=True, hidden=True)
def serve(home: Path | None, log: str | None, log_requests: bool, **options: Any) -> None:
    """Serve GraphQL, MCP and the console, on a Neo4j of Doxa's own unless DOXA_NEO4J_URI names one."""
    with importing_server():
        from doxa.server.logs import start_logging
        from doxa.server.serve import Options, serve
        from doxa.store.settings import home_folder

    start_logging(log == "json" if log else not sys.stderr.isatty(), log_requests)
    serve(Options(home_folder(home), **options))
