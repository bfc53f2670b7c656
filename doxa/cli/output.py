"""Printing. Stored text never reaches a terminal as control codes or markup."""

import json
import sys
from collections.abc import Sequence
from typing import Any

import click

from doxa.core.errors import DoxaError
from doxa.core.unprintable import spell_out

COMMIT = "revision warnings changedCount changed(first: 10) { id summary status strength }"


def say(text: str) -> None:
    """Prints one line of a command's result, to standard output."""
    click.echo(spell_out(text))


def tell(text: str) -> None:
    """Prints a message for the user, to standard error."""
    click.echo(spell_out(text, keep="\n"), err=True)


def warn(*warnings: str) -> None:
    for warning in warnings:
        tell(f"warning: {warning}")


def counted(number: int, noun: str) -> str:
    return f"1 {noun}" if number == 1 else f"{number:,} {noun}s"


def shortened(text: str, most: int = 100) -> str:
    return text if len(text) <= most else text[: most - 3] + "..."


def print_json(value: object, compact: bool = True) -> None:
    unicode = (sys.stdout.encoding or "").lower().startswith("utf")
    click.echo(spell_out(json.dumps(value, ensure_ascii=not unicode, indent=None if compact else 2), keep="\n"))


def print_error(error: DoxaError, as_json: bool = False) -> None:
    if as_json:
        print_json({"errors": [error.formatted()]})
    tell(f"error [{error.code}]: {error.message}")


def brief(claim: dict[str, Any]) -> str:
    return f"{claim['summary']} [{claim['id']}] {claim['status']}, strength {claim['strength']:.2f}"


def headline(commit: dict[str, Any], dry_run: bool, trial: str = "Dry run") -> str:
    claims = counted(commit["changedCount"], "claim")
    return f"{trial}: {claims} would change." if dry_run else f"At revision {commit['revision']}: {claims} changed."


def print_commit(commit: dict[str, Any], dry_run: bool, as_json: bool) -> None:
    """With the fields of COMMIT."""
    if as_json:
        print_json(commit)
        return
    count, listed = commit["changedCount"], commit["changed"]
    say(headline(commit, dry_run))
    for claim in listed:
        say(f"  {brief(claim)}")
    if count > len(listed):
        say(f"  and {count - len(listed):,} more")
    warn(*commit["warnings"])


def print_table(columns: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    from rich.cells import cell_len

    def cell(value: object) -> str:
        if value is None:
            return ""
        return spell_out(value if isinstance(value, str) else json.dumps(value, ensure_ascii=False))

    table = [[cell(value) for value in row] for row in (columns, *rows)]
    widths = [min(max(map(cell_len, column)), 60) for column in zip(*table, strict=True)]
    table.insert(1, ["-" * width for width in widths])
    padded = ([text + " " * (width - cell_len(text)) for text, width in zip(row, widths, strict=True)] for row in table)
    click.echo("\n".join("  ".join(row).rstrip() for row in padded))
