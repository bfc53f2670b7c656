"""The names by which callers know the properties of an ontology."""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from doxa.core.text import fold_predicate


class Names(NamedTuple):
    shown: dict[str, str]
    """For each IRI, its shortest name that nothing else has a better right to."""
    spellings: dict[str, str]
    """The IRI of each folded spelling."""


def name_properties(iris: Iterable[str], prefixes: Iterable[Mapping[str, str]]) -> Names:
    """Both arguments come in order of precedence: the first to want a name keeps it."""
    bindings = [binding for each in prefixes for binding in each.items()]
    names = Names({}, {})
    for iri in iris:
        local = re.split(r"[#/:]", iri)[-1]
        prefixed = [f"{prefix}:{iri.removeprefix(base)}" for prefix, base in bindings if iri.startswith(base)]
        for spelling in filter(None, (local, *sorted(prefixed, key=len), iri)):
            if names.spellings.setdefault(fold_predicate(spelling), iri) == iri:
                names.shown.setdefault(iri, spelling)
        names.shown.setdefault(iri, iri)
    return names
