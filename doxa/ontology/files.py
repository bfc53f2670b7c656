"""Ontology files as text. This imports no RDF library, so that commands start quickly."""

import codecs
import re
from pathlib import Path

from doxa.core import limits
from doxa.core.errors import bad_input

SUFFIXES = (".ttl", ".owl", ".rdf", ".xml", ".jsonld", ".json", ".nt")


def read_ontology_file(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(4 * limits.TURTLE_CHARS + 1)
    except OSError as error:
        raise bad_input(f"Cannot read {path}: {error.strerror}. Check the path.") from None
    limits.at_most(f"Bytes in {path}", len(data), 4 * limits.TURTLE_CHARS, "Split it into several documents.")
    declared = re.match(rb"""\s*<\?xml[^>]*encoding=["']([\w.-]+)""", data)
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    encoding = "utf-16" if wide else declared[1].decode() if declared else "UTF-8"
    try:
        return data.decode(encoding).removeprefix("\ufeff")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise bad_input(f"{path}: line {line} is not {encoding}. Save the file as UTF-8.") from None
    except LookupError:
        raise bad_input(f"{path} names the unknown encoding {encoding}. Save it as UTF-8.") from None
