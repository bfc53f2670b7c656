"""The query string of `POST /import`: the options of `doxa import`, in camelCase, and five of its own."""

from dataclasses import fields
from typing import Any

from starlette.datastructures import QueryParams
from strawberry.utils.str_converters import to_camel_case

from doxa.core import limits
from doxa.core.errors import bad_input, shown
from doxa.core.text import check_filled
from doxa.importer.options import CHOICES, Options
from doxa.server.query_string import check_names, choice, flag, single_value

_OPTIONS = {to_camel_case(each.name): each for each in fields(Options)}
_KNOWN = ("name", "location", "space", "observationsOnly", "sampleOnly", *_OPTIONS)


def name_in(query: QueryParams) -> str:
    """As with a path on the command line, the file's own name is what follows the last slash."""
    if "name" not in query:
        raise bad_input("The file has no name, which is the default source. Write it like /import?name=people.csv.")
    name = check_filled("name", single_value(query, "name"), limits.PATH_CHARS)
    if name.rpartition("/")[2].strip() in ("", ".", ".."):
        raise bad_input(f"name {shown(name)} is a folder's. Give the name of the file, such as people.csv.")
    return name


def location_in(query: QueryParams) -> str:
    """What tells a document from others of its name. It is only ever compared, never opened."""
    if "location" not in query:
        return name_in(query)
    return check_filled("location", single_value(query, "location"), limits.PATH_CHARS)


def observations_only_in(query: QueryParams) -> bool:
    """Whether a file of claims is refused, as the Python client's `import_conversation` asks."""
    if not flag(query, "observationsOnly"):
        return False
    for name in ("format", "dateOrder"):
        if name in query:
            raise bad_input(f"observationsOnly goes by the file's content alone. Leave it out, or leave out {name}.")
    return True


def options_in(query: QueryParams) -> Options:
    check_names(query, "/import", _KNOWN)
    if query.get("format") == "git":
        raise bad_input("format 'git' is that of a folder, which cannot be uploaded. Run `doxa import` on the folder.")
    return Options(**{option.name: _value(query, name) for name, option in _OPTIONS.items() if name in query})


def _value(query: QueryParams, name: str) -> Any:
    option = _OPTIONS[name]
    if option.default == ():
        return tuple(query.getlist(name))
    if option.default is False:
        return flag(query, name)
    if choices := CHOICES.get(option.name):
        return choice(query, name, [each for each in choices if each != "git"])
    return check_filled(name, single_value(query, name))
