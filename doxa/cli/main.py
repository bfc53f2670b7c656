"""The entry point. Commands import what they need when they run, so that --help is quick."""

import io
import json
import sys
from pathlib import Path
from typing import Any

import click

from doxa import __version__
from doxa.cli.backup import backup, compact, restore
from doxa.cli.common import home_option, json_option, server, text_argument
from doxa.cli.connect import connect
from doxa.cli.consolidate import consolidate, runs, worker
from doxa.cli.cypher import cypher
from doxa.cli.doctor import doctor
from doxa.cli.entity import entity
from doxa.cli.erase import erase, rescreen
from doxa.cli.explain import explain
from doxa.cli.exporting import export
from doxa.cli.extract import extract
from doxa.cli.hook import hook
from doxa.cli.importing import import_files
from doxa.cli.keys import key
from doxa.cli.mcp import mcp
from doxa.cli.ontology import ontology
from doxa.cli.output import print_error, print_json
from doxa.cli.recall import recall
from doxa.cli.review import review
from doxa.cli.sessions import session
from doxa.cli.spaces import space
from doxa.cli.stop import stop
from doxa.cli.tiers import memory
from doxa.cli.trust import trust
from doxa.cli.vault import vault
from doxa.cli.verify import verify
from doxa.cli.watch import watch
from doxa.core.errors import DoxaError, bad_input, shown


class _Commands(click.Group):
    def invoke(self, context: click.Context) -> None:
        as_json = "--json" in context.args
        try:
            super().invoke(context)
        except DoxaError as error:
            if as_json:
                print_json({"errors": [error.formatted()]}, compact=True)
            print_error(error)
            context.exit(1)


@click.group(
    cls=_Commands,
    commands=[
        backup, compact, connect, consolidate, cypher, doctor, entity, erase, explain, export, extract, hook,
        import_files, key, mcp, memory, ontology, recall, rescreen, restore, review, runs, session, space, stop, trust,
        vault, verify, watch, worker,
    ],
    context_settings={"help_option_names": ["-h", "--help"]},
)  # fmt: skip
@click.version_option(__version__, prog_name="doxa")
def doxa() -> None:
    """A memory for AI agents that knows whether something is still true, and why."""


@doxa.command()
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
    """Serve GraphQL, on a Neo4j of Doxa's own unless DOXA_NEO4J_URI names one."""
    from doxa.server.logs import start_logging
    from doxa.server.serve import Options, serve
    from doxa.store.settings import home_folder

    start_logging(log == "json" if log else not sys.stderr.isatty(), log_requests)
    serve(Options(home_folder(home), **options))


@doxa.command()
@click.argument("text")
@click.option("--variables", metavar="JSON", help="An object with the operation's variables.")
@json_option
@home_option
def query(text: str, variables: str | None, as_json: bool, home: Path | None) -> None:
    """Run a GraphQL query or mutation and print the response. TEXT may be - for standard input."""
    from doxa.importer.channel import errors_of

    try:
        values = json.loads(variables or "{}")
    except ValueError:
        values = None
    if not isinstance(values, dict):
        raise bad_input(f'--variables {shown(variables)} is not a JSON object. Write it like {{"name": "Ada"}}.')
    text = text_argument(text)
    with server(home) as connection:
        connection.send(text, values)
        answer = connection.answer()
        print_json(answer, compact=as_json)
    for error in errors_of(answer):
        print_error(error)
    sys.exit(1 if answer.get("errors") else 0)


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    doxa(prog_name="doxa")
