"""`doxa ontology`: an editor's loop."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from doxa.cli.common import (
    dry_run_option,
    encoding_option,
    json_option,
    mutation,
    reason_option,
    server,
    space_options,
)
from doxa.cli.output import headline, print_json, print_table, say, tell, warn
from doxa.core.errors import not_found, shown

Fields = dict[str, Any]

_EDIT = """revision changedCount warnings
  effects { kind count examples { before { summary status } after { summary status } } }"""
_EFFECTS = {
    "ENDED": "Ended sooner",
    "EXTENDED": "Extended",
    "MERGED": "Merged into another",
    "DISPUTED": "Disputed",
    "SETTLED": "No longer disputed",
    "ADDED": "Split off",
    "RETRACTED": "Retracted",
    "RENAMED": "Under another property",
    "OTHER": "Otherwise changed",
}
_FILE = click.Path(path_type=Path)
_name_option = click.option("--name", metavar="NAME", help="The document's name. Default: the file's, less its suffix.")
_base_option = click.option(
    "--base-revision",
    "baseRevision",
    type=int,
    metavar="N",
    help="Refuse if the document has changed since this revision, which `list` shows. 0 for a new document.",
)
_PUT = {"turtle": "String!", "baseRevision": "Int"}
_revision_option = click.option("--revision", type=int, metavar="N", help="As it stood at this revision.")


@click.group()
def ontology() -> None:
    """Read, check and change a space's ontology."""


def _command(name: str | None = None) -> Callable[[Callable[..., None]], click.Command]:
    return lambda function: ontology.command(name)(space_options(function))


def _read(home: Path | None, selection: str, declared: str = "", **variables: object) -> Fields:
    query = f"""query($space: String!, $revision: Int{declared}) {{
      space(name: $space, revision: $revision) {{ {selection} }} }}"""
    with server(home) as connection:
        found: Fields = connection.ask(query, **variables)
    return found


def _draft(file: Path, name: str | None, encoding: str | None) -> Fields:
    from doxa.ontology.files import read_ontology_file

    return {"name": name or file.stem, "turtle": read_ontology_file(file, warn, encoding)}


def _print_text(text: str, as_json: bool, **more: object) -> None:
    """Byte for byte into a file or pipe."""
    if as_json:
        print_json({"turtle": text, **more})
    elif sys.stdout.isatty():
        for line in text.splitlines():
            say(line.expandtabs())
    else:
        click.echo(text.encode(), nl=False)


def _print_rows(found: Fields, columns: dict[str, str], as_json: bool) -> None:
    if as_json:
        print_json(found)
    else:
        (items,) = found.values()
        print_table(list(columns.values()), [[_cell(item[key]) for key in columns] for item in items])


def _cell(value: object) -> object:
    return ", ".join(value) if isinstance(value, list) else value


def _edit(field: str, declared: dict[str, str], home: Path | None, as_json: bool, **given: Any) -> None:
    query = mutation(field, _EDIT, space="String!", name="String!", reason="String", dryRun="Boolean!", **declared)
    given["dryRun"] = given.pop("dry_run")
    with server(home) as connection:
        commit = connection.ask(query, **given)
    if as_json:
        print_json(commit)
        return
    say(headline(commit, given["dryRun"], "Preview"))
    for effect in commit["effects"]:
        say(f"{_EFFECTS[effect['kind']]}: {effect['count']:,}")
        for example in effect["examples"]:
            say("  " + " -> ".join(f"{each['summary']} [{each['status']}]" for each in example.values() if each))
    warn(*commit["warnings"])


@_command("list")
@_revision_option
def list_documents(home: Path | None, as_json: bool, **where: Any) -> None:
    """List the space's own documents, in order of precedence."""
    _print_rows(_read(home, "ontologies { name revision }", **where), {"name": "name", "revision": "put at"}, as_json)


@_command()
@click.argument("name", required=False)
@click.option("--classes", is_flag=True, help="List the classes instead of the properties.")
@_revision_option
def show(name: str | None, classes: bool, home: Path | None, as_json: bool, **where: Any) -> None:
    """Print the document NAME, or with no name, each property with its behaviours."""
    if name is not None:
        documents = _read(home, "ontologies { name turtle revision }", **where)["ontologies"]
        if not (found := next((each for each in documents if each["name"] == name), None)):
            raise not_found(f"There is no ontology {shown(name)} in that space. See `doxa ontology list`.")
        _print_text(found["turtle"], as_json, revision=found["revision"])
    elif classes:
        columns = {"name": "class", "superClasses": "a kind of", "disjointWith": "disjoint with"}
        _print_rows(_read(home, "classes { name superClasses disjointWith }", **where), columns, as_json)
    else:
        columns = {"name": "property", "behaviours": "behaviours"}
        _print_rows(_read(home, "properties { name behaviours }", **where), columns, as_json)


@_command()
@click.argument("name")
def history(home: Path | None, as_json: bool, **where: Any) -> None:
    """List the last 20 versions of the document NAME."""
    found = _read(home, "ontologyHistory(name: $name) { revision untilRevision }", ", $name: String!", **where)
    if not found["ontologyHistory"]:
        raise not_found(f"That space has never had an ontology {shown(where['name'])}. See `doxa ontology list`.")
    _print_rows(found, {"revision": "put at", "untilRevision": "replaced or removed at"}, as_json)


@_command()
@click.argument("file", type=_FILE, required=False)
@_name_option
@encoding_option
def check(
    file: Path | None, name: str | None, encoding: str | None, space: str, home: Path | None, as_json: bool
) -> None:
    """Check FILE beside the space's documents, or with no file, those. Exits 1 on an error or a contradiction."""
    query = """query($space: String!, $draft: OntologyDraft) { checkOntology(space: $space, draft: $draft) {
      usable findings { severity message line } unused { construct count examples } } }"""
    draft = file and _draft(file, name, encoding)
    with server(home) as connection:
        found = connection.ask(query, space=space, draft=draft)
    if as_json:
        print_json(found)
    else:
        for each in found["findings"]:
            say(f"{each['severity'].lower()}: {each['message']}")
        if not found["findings"]:
            say("No faults.")
        for each in found["unused"]:
            say(f"Not acted on: {each['construct']} ({each['count']:,})")
            for example in each["examples"]:
                say(f"  {example[:200]}")
    sys.exit(any(each["severity"] != "WARNING" for each in found["findings"]))


@_command()
@click.argument("file", type=_FILE)
@_name_option
@encoding_option
@_base_option
def preview(file: Path, name: str | None, encoding: str | None, **options: Any) -> None:
    """Say what applying FILE would do to the stored claims."""
    _edit("putOntology", _PUT, dry_run=True, **_draft(file, name, encoding), **options)


@_command()
@click.argument("file", type=_FILE)
@_name_option
@encoding_option
@_base_option
@reason_option
@dry_run_option
def apply(file: Path, name: str | None, encoding: str | None, **options: Any) -> None:
    """Add or replace a document with FILE, in Turtle, RDF/XML or JSON-LD."""
    _edit("putOntology", _PUT, **_draft(file, name, encoding), **options)


@_command()
@click.argument("name")
@_base_option
@reason_option
@dry_run_option
def remove(**options: Any) -> None:
    """Remove the document NAME."""
    _edit("removeOntology", {"baseRevision": "Int"}, **options)


@_command()
@click.argument("name")
@click.argument("revision", type=int)
@_base_option
@reason_option
@dry_run_option
def restore(**options: Any) -> None:
    """Go back to the text that the document NAME had at REVISION.

    This concerns one ontology document; `doxa restore` loads whole spaces from a backup.
    """
    _edit("restoreOntology", {"revision": "Int!", "baseRevision": "Int"}, **options)


@_command()
@click.argument("file", type=_FILE, required=False)
@click.option("--since", type=int, metavar="N", help="Compare with this earlier revision instead of a file.")
@_name_option
@encoding_option
@_revision_option
def diff(
    file: Path | None, name: str | None, encoding: str | None, home: Path | None, as_json: bool, **where: Any
) -> None:
    """Show the axioms and behaviours that FILE would add and remove."""
    if (file is None) == (where["since"] is None):
        raise click.UsageError("Give a FILE or --since, and not both.")
    selection = "ontologyDiff(since: $since, draft: $draft) { axioms { removed added } behaviours { removed added } }"
    declared = ", $since: Int, $draft: OntologyDraft"
    found = _read(home, selection, declared, draft=file and _draft(file, name, encoding), **where)["ontologyDiff"]
    if as_json:
        print_json(found)
        return
    for part, lines in found.items():
        say(f"{part.capitalize()}:" if any(lines.values()) else f"{part.capitalize()}: no difference")
        for line in lines["removed"]:
            say(f"- {line}")
        for line in lines["added"]:
            say(f"+ {line}")


@_command()
@reason_option
@dry_run_option
def discover(space: str, reason: str | None, dry_run: bool, home: Path | None, as_json: bool) -> None:
    """List the behaviours that the claims suggest, and put the new ones in the review queue."""
    query = """mutation($space: String!, $reason: String, $dry: Boolean!) {
      discoverOntology(space: $space, reason: $reason, dryRun: $dry) { revision warnings
        discoveries { nodes { turtle support against confidence counterExamples { summary } } } } }"""
    with server(home) as connection:
        commit = connection.ask(query, space=space, reason=reason, dry=dry_run)
    found = commit.pop("discoveries")["nodes"]
    if as_json:
        print_json({"discoveries": found, **commit})
        return
    for each in found:
        say("{turtle}  # support {support:,}, against {against:,}, confidence {confidence}".format_map(each))
        for claim in each["counterExamples"][:2]:
            say(f"  # but: {claim['summary']}")
    warn(*commit["warnings"])
    if found:
        tell("Nothing was stored." if dry_run else "See `doxa review`.")
    else:
        tell("The claims suggest nothing.")


@_command()
@click.option("--built-in/--no-built-in", default=True, help="With the built-in ontology and the doxa: vocabulary.")
@_revision_option
def export(built_in: bool, home: Path | None, as_json: bool, **where: Any) -> None:
    """Print the space's whole ontology as one Turtle document."""
    found = _read(home, "ontologyExport(builtIn: $all)", ", $all: Boolean!", all=built_in, **where)
    _print_text(found["ontologyExport"], as_json)


@ontology.command()
@json_option
def vocabulary(as_json: bool) -> None:
    """Print the doxa: vocabulary, for Protégé to import."""
    from doxa.ontology.documents import vocabulary_document

    _print_text(vocabulary_document().turtle, as_json)
