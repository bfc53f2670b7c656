"""The ontology files that a server loads when it starts."""

import logging
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from doxa.core.errors import DoxaError, bad_input
from doxa.ingest.commit.request import Request
from doxa.ingest.mutations.ontology_edit import put_ontology
from doxa.ontology.files import SUFFIXES, read_ontology_file
from doxa.queries.log.commits import CommitView
from doxa.store.database import Database
from doxa.store.retries import retry_timeouts

_log = logging.getLogger(__name__)


def load_folder(database: Database, folder: Path) -> None:
    """A file that cannot be used is reported, and holds up neither the others nor the start."""
    loaded: dict[tuple[str, str], Path] = {}
    for space, path in _files(folder):
        try:
            if (first := loaded.setdefault((space, path.stem), path)) != path:
                raise bad_input(f"{first.name} has the same name. Rename one of them.")
            commit = retry_timeouts(f"load {path.name}", partial(_load, database, space, path))
        except DoxaError as error:
            _log.warning("%s was not loaded: %s", path, error.message)
            continue
        for warning in commit.warnings:
            _log.warning("%s: %s", path, warning)


def _load(database: Database, space: str, path: Path) -> CommitView:
    with database.connect() as connection:
        request = Request.checked(connection, space, f"From the file {path.name}")
        return put_ontology(request, path.stem, read_ontology_file(path, _log.warning), from_folder=True).commit


def _files(folder: Path) -> Iterator[tuple[str, Path]]:
    """Those in the folder are for the default space, and those one level down for the space of that name."""
    for path in (*sorted(folder.glob("*")), *sorted(folder.glob("*/*"))):
        hidden = any(part.startswith(".") for part in path.relative_to(folder).parts)
        if path.suffix.lower() in SUFFIXES and not hidden and not path.name.startswith("catalog-v") and path.is_file():
            yield "default" if path.parent == folder else path.parent.name, path
