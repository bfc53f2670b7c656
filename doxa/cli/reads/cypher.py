"""`doxa cypher`."""

import json
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import click

from doxa.cli.common import home_option, json_option, server, space_option, text_argument
from doxa.cli.output import counted, print_error, print_json, print_table, tell
from doxa.core.errors import DoxaError, bad_input, not_found, shown

if TYPE_CHECKING:
    from doxa.home.connection import ServerConnection

_CYPHER = """
query($statement: String!, $parameters: JSON, $rows: Int!, $seconds: Float!) {
  cypher(statement: $statement, parameters: $parameters, maxRows: $rows, maxSeconds: $seconds) {
    columns rows truncated
  }
}"""
_INSPECTIONS = "{ inspections { name description parameters statement } }"
_HELP = "End a statement with ; to run it. :list shows the named queries, :NAME [ENTITY] runs one, :quit leaves."


@dataclass(slots=True)
class Shell:
    connection: "ServerConnection"
    parameters: dict[str, object]
    max_rows: int
    max_seconds: float
    as_json: bool

    def run(self, statement: str, **more: object) -> None:
        parameters = self.parameters | more
        table = self.connection.ask(
            _CYPHER, statement=statement, parameters=parameters, rows=self.max_rows, seconds=self.max_seconds
        )
        if self.as_json:
            print_json(table)
        else:
            print_table(table["columns"], table["rows"])
            count = counted(len(table["rows"]), "row")
            tell(f"{count}, and there are more: raise --max-rows." if table["truncated"] else count)

    def run_named(self, name: str, **more: object) -> None:
        known = {each["name"]: each for each in self.connection.ask(_INSPECTIONS)}
        if name not in known:
            raise not_found(f"There is no named query {shown(name)}. Choose from {', '.join(known)}.")
        for needed in known[name]["parameters"]:
            if needed not in self.parameters and needed not in more:
                raise bad_input(f"The query {name} needs a value for {needed}. Add --param {needed}=VALUE.")
        # This raises for an unknown space, where the statement would only find nothing.
        self.connection.ask("query($name: String!) { space(name: $name) { name } }", name=self.parameters["space"])
        self.run(known[name]["statement"], **more)

    def list_named(self) -> None:
        found = self.connection.ask(_INSPECTIONS)
        if self.as_json:
            print_json(found)
        else:
            rows = [(each["name"], ", ".join(each["parameters"]), each["description"]) for each in found]
            print_table(("name", "parameters", "description"), rows)

    def prompt(self, history: Path) -> None:
        from prompt_toolkit import PromptSession
        from prompt_toolkit.history import FileHistory

        history.touch(0o600)
        session: PromptSession[str] = PromptSession(history=FileHistory(history))
        tell(f"Read-only Cypher, with $space set to {shown(self.parameters['space'])}. {_HELP}")
        lines: list[str] = []
        while True:
            try:
                line = session.prompt("   ...> " if lines else "cypher> ").strip()
                if line in (":quit", ":exit", ":q"):
                    return
                if not lines and line.startswith(":"):
                    name, _, entity = line[1:].partition(" ")
                    self._command(name, entity)
                elif line.endswith(";") or (lines and not line):
                    statement, lines = "\n".join([*lines, line]), []
                    self.run(statement)
                elif line:
                    lines.append(line)
            except DoxaError as error:
                print_error(error)
            except KeyboardInterrupt:
                lines = []
            except EOFError:
                return

    def _command(self, name: str, entity: str) -> None:
        if name == "list":
            self.list_named()
        elif name == "help":
            tell(_HELP)
        else:
            self.run_named(name, **({"entity": entity.strip()} if entity else {}))


@click.command()
@click.argument("text", required=False)
@click.option("--named", metavar="NAME", help="Run a named inspection query instead.")
@click.option("--list", "list_named", is_flag=True, help="List the named inspection queries.")
@click.option("--param", "params", multiple=True, metavar="NAME=VALUE", help="Sets $NAME, to JSON or else to text.")
@space_option
@click.option("--max-rows", default=1000, show_default=True, help="The row limit.")
@click.option("--max-seconds", default=30.0, show_default=True, help="The time limit.")
@json_option
@home_option
def cypher(
    text: str | None,
    named: str | None,
    list_named: bool,
    params: Sequence[str],
    space: str,
    max_rows: int,
    max_seconds: float,
    as_json: bool,
    home: Path | None,
) -> None:
    """Run read-only Cypher. With no TEXT, open a prompt; - reads standard input.

    A statement sees the graph of all spaces. --space only sets the parameter $space.
    """
    from doxa.store.settings import home_folder, private_folder

    if sum([text is not None, named is not None, list_named]) > 1:
        raise bad_input("TEXT, --named and --list do different things. Give only one of them.")
    if text is None and named is None and not list_named and not sys.stdin.isatty():
        text = "-"
    text = text and text_argument(text)
    parameters = {"space": space} | dict(map(_parameter, params))
    with server(home) as connection:
        shell = Shell(connection, parameters, max_rows, max_seconds, as_json)
        if text is not None:
            shell.run(text)
        elif named is not None:
            shell.run_named(named)
        elif list_named:
            shell.list_named()
        else:
            shell.prompt(private_folder(home_folder(home)) / "cypher_history")


def _parameter(given: str) -> tuple[str, object]:
    name, equals, text = given.partition("=")
    if not equals:
        raise bad_input(f"--param {shown(given)} has no value. Write NAME=VALUE.")
    try:
        return name, json.loads(text, parse_constant=str)
    except ValueError:
        return name, text
