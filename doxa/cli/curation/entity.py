"""`doxa entity`: what entities are called, and which are one."""

from pathlib import Path
from typing import Any

import click

from doxa.cli.common import mutation, server, space_options, write_options
from doxa.cli.output import COMMIT, print_commit, print_json, print_table, say, warn
from doxa.core.errors import not_found, shown

_SHOW = """query($space: String!, $name: String!) { space(name: $space) {
  entitiesNamed(name: $name) { id name aliases keys merged { id name } } } }"""
_NEAR = """query($space: String!, $name: String, $first: Int!) { space(name: $space) {
  nearMatches(name: $name, first: $first) { totalCount truncated nodes { a { id name } b { id name } likeness } } } }"""
_ARGUMENT_TYPES = {
    "space": "String!", "dryRun": "Boolean!", "entity": "String!", "into": "String!", "keepAlias": "Boolean!",
    "claims": "[ID!]", "evidence": "[ID!]", "name": "String!", "alias": "String!", "key": "String!",
    "reason": "String!",
}  # fmt: skip


@click.group()
def entity() -> None:
    """Show, name, merge and split entities. ENTITY is a name, alias, key or id."""


def _mutate(field: str, home: Path | None, as_json: bool, dry_run: bool, **arguments: Any) -> None:
    given = {name: value for name, value in arguments.items() if value is not None} | {"dryRun": dry_run}
    query = mutation(field, f"madeId {COMMIT}", **{name: _ARGUMENT_TYPES[name] for name in given})
    with server(home) as connection:
        commit = connection.ask(query, **given)
    print_commit(commit, dry_run, as_json)
    if not (as_json or dry_run) and commit["madeId"].startswith("ent_"):
        say(f"The entity is {commit['madeId']}.")


@entity.command()
@click.argument("name", metavar="ENTITY")
@space_options
def show(name: str, space: str, as_json: bool, home: Path | None) -> None:
    """List every entity of this name, with its aliases and keys."""
    with server(home) as connection:
        found = connection.ask(_SHOW, space=space, name=name)["entitiesNamed"]
    if not found:
        raise not_found(f"There is no entity {shown(name)} in space {shown(space)}. Try `doxa entity near` with it.")
    if as_json:
        print_json({"entities": found})
        return
    for each in found:
        say(f"{each['name']} [{each['id']}]")
        merged = [f"{other['name']} [{other['id']}]" for other in each["merged"]]
        for label, items in (("alias", each["aliases"]), ("key", each["keys"]), ("merged", merged)):
            for item in items:
                say(f"  {label}: {item}")


@entity.command()
@click.argument("name", required=False)
@click.option("--first", default=50, show_default=True, metavar="N", help="The most pairs to list.")
@space_options
def near(as_json: bool, home: Path | None, **arguments: Any) -> None:
    """Suggest entities that may be one, in the whole space or near NAME. None is merged."""
    with server(home) as connection:
        found = connection.ask(_NEAR, **arguments)["nearMatches"]
    if as_json:
        print_json(found)
        return
    unknown = {"name": arguments["name"], "id": None}
    pairs = [(each["a"] or unknown, each["b"], each["likeness"]) for each in found["nodes"]]
    if pairs:
        rows = [[a["name"], b["name"], likeness, a["id"], b["id"]] for a, b, likeness in pairs]
        print_table(("one", "other", "likeness", "id of one", "id of other"), rows)
    say(f"{len(pairs):,} of {found['totalCount']:,} shown." if found["totalCount"] else "No names are near.")
    if found["truncated"]:
        warn("The space has more names than were compared.")


@entity.command()
@click.argument("entity")
@click.argument("name")
@click.option(
    "--keep-alias/--no-keep-alias", default=True, help="Whether the old name stays as an alias. Default: it does."
)
@write_options
def rename(keep_alias: bool, **arguments: Any) -> None:
    """Show ENTITY as NAME from now on."""
    _mutate("renameEntity", keepAlias=keep_alias, **arguments)


@entity.command()
@click.argument("entity")
@click.argument("text")
@click.option("--key", is_flag=True, help="TEXT is your own id for it, not a name.")
@click.option("--remove", is_flag=True, help="Take it away.")
@write_options
def alias(text: str, key: bool, remove: bool, **arguments: Any) -> None:
    """Give ENTITY another name, or a key."""
    arguments["key" if key else "alias"] = text
    _mutate("removeAlias" if remove else "addAlias", **arguments)


@entity.command()
@click.argument("entity")
@click.argument("into")
@write_options
def merge(**arguments: Any) -> None:
    """ENTITY and INTO are one thing, which keeps the id and name of INTO."""
    _mutate("mergeEntities", **arguments)


@entity.command()
@click.argument("entity")
@write_options
def unmerge(**arguments: Any) -> None:
    """Undo the merge of ENTITY into another."""
    _mutate("unmergeEntity", **arguments)


@entity.command()
@click.argument("entity")
@click.argument("ids", metavar="ID...", nargs=-1, required=True)
@click.option("--name", metavar="NAME", help="The name of the other entity. Default: the same.")
@click.option("--key", metavar="KEY", help="Your own id for the other entity.")
@write_options
def split(ids: tuple[str, ...], **arguments: Any) -> None:
    """The claims or evidence with these ids are not about ENTITY, but about another."""
    evidence = [id for id in ids if id.startswith("stm_")]
    _mutate("splitEntity", claims=[id for id in ids if id not in evidence], evidence=evidence, **arguments)
