"""One run: read the space, plan, and bring the folder up to date."""

import os
from contextlib import nullcontext
from pathlib import Path
from typing import NamedTuple

from doxa.core.errors import bad_input, conflict
from doxa.export.vault import folder, last_run
from doxa.export.vault.contents import Contents, Snapshot
from doxa.export.vault.contents_query import read
from doxa.export.vault.plan import KeptFile, KeptReason, Plan, nothing_to_do, plan
from doxa.home.connection import ServerConnection


class Report(NamedTuple):
    entities: int
    claims: int
    review_items: int
    created: list[str]
    updated: list[str]
    removed: list[str]
    unchanged: int
    kept: list[KeptFile]


def export(connection: ServerConnection, snapshot: Snapshot, root: Path, dry_run: bool) -> Report:
    """No note is touched until all of the space has been read."""
    try:
        with nullcontext() if dry_run else folder.locked(root):
            found = folder.survey(root, snapshot.space)  # this refuses the wrong folder before the long read
            if counts := last_run.counts_if_up_to_date(root, snapshot, found):
                return _report(counts, nothing_to_do(found), busy=set())
            report = write(contents := read(connection, snapshot), root, dry_run)
            if snapshot.hash and not dry_run:
                _remember(contents, root, report)
            return report
    except OSError as error:
        place = error.filename2 or error.filename or root
        raise bad_input(
            f"Cannot write the vault at {place}: {error.strerror}. Fix that and run it again, or choose another folder."
        ) from None
    except UnicodeEncodeError as error:
        raise bad_input(
            f"File names here are in {error.encoding}, which cannot spell {error.object!a}. Set PYTHONUTF8=1."
        ) from None


def _remember(contents: Contents, root: Path, report: Report) -> None:
    """Unless a further run would have something to do or to warn of, beyond the user's edits of current notes."""
    found = folder.survey(root, contents.snapshot.space)
    written = report.unchanged + len(report.created) + len(report.updated)
    if report.kept == nothing_to_do(found).kept and len(found.intact) == written:
        last_run.note_up_to_date(root, contents, found)


def write(contents: Contents, root: Path, dry_run: bool = False) -> Report:
    found = folder.survey(root, contents.snapshot.space)
    planned = plan(contents, found)
    for page in planned.create:
        os.fsencode(page.path)  # fails in a locale that misreads the names, and so has planned to remove their notes
    folders = sorted({page.path.rpartition("/")[0] for page in planned.create})
    for name in folders:
        if name in found.blocked:
            raise conflict(
                f"{root / name} is a link or a file, and the notes need a folder of that name. "
                "Move it, or choose another folder for the vault."
            )
    busy = set[str]() if dry_run else _apply(planned, found, root, folders)
    return _report(last_run.counts_in(contents), planned, busy)


def _report(counts: last_run.Counts, planned: Plan, busy: set[str]) -> Report:
    late = [KeptFile(path, KeptReason.BUSY, "It changed during this run. Run the command again.") for path in busy]
    return Report(
        *counts,
        created=sorted({page.path for page in planned.create} - busy),
        updated=sorted({page.path for page in planned.update} - busy),
        removed=sorted(set(planned.remove) - busy),
        unchanged=planned.unchanged,
        kept=sorted([*planned.kept, *late]),
    )


def _apply(planned: Plan, found: folder.Survey, root: Path, folders: list[str]) -> set[str]:
    """Gives the paths that someone else changed meanwhile."""
    for draft in found.drafts:
        draft.unlink(missing_ok=True)
    # Old notes go first: they may hold what was erased, and where case is ignored `ada.md` is in the way of `Ada.md`.
    busy = {path for path in planned.remove if not folder.remove(path, found.intact[path])}
    busy |= {path for path, text in planned.update if not folder.replace(path, found.intact[path], text)}
    for name in folders:
        (root / name).mkdir(exist_ok=True)
    return busy | {path for path, text in planned.create if not folder.create(root / path, text)}
