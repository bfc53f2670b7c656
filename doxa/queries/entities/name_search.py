"""Finding entities by part of a name, as it is being typed."""

import unicodedata

from doxa.core import limits
from doxa.core.entity_names import folded_name, key_entry, shared_entry, spellings
from doxa.core.text import check_name, fold, straightened, with_any_apostrophe
from doxa.queries.cypher_files import cypher
from doxa.queries.snapshot import Snapshot
from doxa.queries.views import EntityView

_CANDIDATES = 100


def search_entities(snapshot: Snapshot, text: str, first: int) -> list[EntityView]:
    """The very name first, then those that start with it, that have a word which does, and that hold it anywhere."""
    limits.check_page(first)
    wanted = fold(check_name("text", text))
    bare = _without_accents(wanted) or wanted
    rows = snapshot.run(
        cypher("names_holding"),
        starts=spellings([wanted, shared_entry(wanted)]),
        pattern="(?s).*" + "".join(map(_pattern, bare)) + ".*",
        keys=key_entry(""),
        most=limits.COMPARED_NAMES,
        limit=max(first, _CANDIDATES),
    )

    def rank(entry: str) -> tuple[bool, bool, bool, int, str]:
        name = _without_accents(folded_name(entry))
        return folded_name(entry) != wanted, not name.startswith(bare), f" {bare}" not in f" {name}", len(name), name

    ranked = sorted((rank(row["entry"]), EntityView(row["id"], row["name"])) for row in rows)
    return list(dict.fromkeys(entity for _, entity in ranked))[:first]


def _pattern(letter: str) -> str:
    return "[" + "".join(rf"\x{{{ord(each):x}}}" for each in with_any_apostrophe(letter)) + r"]\p{Mn}*+"


def _without_accents(name: str) -> str:
    letters = unicodedata.normalize("NFD", straightened(name))
    return "".join(letter for letter in letters if unicodedata.category(letter) != "Mn")
