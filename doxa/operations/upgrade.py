"""Brings spaces that an earlier release stored up to date: at each start, and after a restore."""

import logging
from collections.abc import Iterator

from doxa.core.access import Caller, Scope
from doxa.core.errors import Code, DoxaError, shown
from doxa.ingest.builtin import outdated_spaces
from doxa.ingest.kept_ends import SOURCE
from doxa.ingest.ontology_edit import upgrade_ontology
from doxa.ingest.request import Request
from doxa.ingest.transaction import run_write
from doxa.operations.heads import wrong_heads
from doxa.store.database import SHARED, Database

_log = logging.getLogger(__name__)


def upgrade_spaces(database: Database, space: str | None = SHARED) -> Iterator[str]:
    """Of one space or of all. It gives a notice for whatever their owners should know. It is safe to repeat."""
    with database.link(Caller(SOURCE, Scope.ADMIN)) as link:
        for wrong in wrong_heads(link, space, repair=True):
            if wrong.behind:
                yield (
                    f"The head of the space {shown(wrong.space)} had gone back to {wrong.head}. It is at its last "
                    f"commit again, {wrong.last_commit}, and nothing was lost."
                )
        outdated = outdated_spaces(link, space)
        if outdated and space is SHARED:
            _log.info("Giving %d spaces this release's built-in ontology, in one commit each.", len(outdated))
        for name in outdated:
            try:
                commit = run_write(Request(link, name, "A new built-in ontology"), upgrade_ontology()).commit
            except DoxaError as error:
                if error.code is not Code.NOT_FOUND:
                    yield f"The space {shown(name)} keeps its earlier built-in ontology for now. {error.message}"
            else:
                yield from (f"Space {shown(name)}, commit {commit.revision}: {each}" for each in commit.warnings)
