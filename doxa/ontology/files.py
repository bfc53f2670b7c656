"""Ontology files as text. This imports no RDF library, so that commands start quickly."""

from collections.abc import Callable
from pathlib import Path

from doxa.core import limits
from doxa.core.charsets import decoded, encoding_of, guess_warning
from doxa.core.errors import DoxaError, bad_input

SUFFIXES = (".ttl", ".owl", ".rdf", ".xml", ".jsonld", ".json", ".nt")


def read_ontology_file(path: Path, warn: Callable[[str], None] = lambda _: None, encoding: str | None = None) -> str:
    """`warn` is told if the encoding was a guess."""
    try:
        with path.open("rb") as file:
            data = file.read(4 * limits.TURTLE_CHARS + 1)
    except OSError as error:
        raise bad_input(f"Cannot read {path}: {error.strerror}. Check the path.") from None
    limits.at_most(f"Bytes in {path}", len(data), 4 * limits.TURTLE_CHARS, "Split it into several documents.")
    try:
        found = encoding_of(data, encoding)
        if not encoding and (warning := guess_warning(found)):
            warn(f"{path}: {warning}")
        if not (text := decoded(data, found)).strip():  # applying it would wipe the document of its name
            raise bad_input("It is empty. Check that it was saved in full.")
        return text
    except DoxaError as error:
        raise error.within(str(path)) from None
