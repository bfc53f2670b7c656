"""`doxa watch`."""

import os
import select
import sys
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from doxa.cli.common import home_option, space_option
from doxa.cli.output import print_error, print_json, say, shortened, tell
from doxa.core.errors import DoxaError, shown

LISTED = 20
"""The most claims of each effect, and the most observations, in an entry for people to read."""
_HEAD = "revision recordedAt operation author agent reason warnings changedCount"
_ERASURE = "erasure { claims statements observations entities sources }"
_EFFECT = "kind count examples { id after { summary status } before { summary status } }"
READABLE = f"""{{ {_HEAD} {_ERASURE} observations {{ id source speaker session text }}
  effects(examples: {LISTED}) {{ {_EFFECT} }} }}"""


@click.command()
@click.option("--subject", metavar="NAME", help="Only commits that change a claim about this entity.")
@click.option("--predicate", metavar="NAME", help="Only those that change a claim with this predicate.")
@click.option("--object", "object_", metavar="NAME", help="Only those that change a claim with this object.")
@click.option("--context", metavar="NAME", help="Only those that change a claim in this context.")
@click.option(
    "--status",
    multiple=True,
    type=str.upper,
    metavar="STATUS",
    help="Only those that change a claim which has or had this status. May be repeated.",
)
@click.option(
    "--after-revision", "after", type=click.IntRange(0), metavar="N", help="First print the commits since this one."
)
@click.option("--count", type=click.IntRange(1), metavar="N", help="Stop after this many commits.")
@click.option("--json", "as_json", is_flag=True, help="Print one line of JSON for each commit.")
@space_option
@home_option
def watch(
    status: tuple[str, ...],
    after: int | None,
    count: int | None,
    as_json: bool,
    space: str,
    home: Path | None,
    **names: str | None,
) -> None:
    """Print commits as they happen, each with all that it changed."""
    from doxa.client import documents
    from doxa.client.asynchronous import TIMEOUT_SECONDS
    from doxa.client.location import Location
    from doxa.client.requester import Requester
    from doxa.client.serialization import given
    from doxa.client.transport import Blocking, finish
    from doxa.client.watch import Follower

    _tell_the_log()
    requester = Requester(Location(None, None, home), Blocking(), "", TIMEOUT_SECONDS)
    query = documents.COMMITS if as_json else documents.subscription(READABLE)
    follower = Follower(
        requester, query, given(space=space, where=given(status=status or None, **names) or None), after
    )
    printed = 0
    try:
        finish(follower.start())
        yet = "" if follower.live else ", which does not exist yet,"
        tell(f"Watching the space {shown(space)}{yet} after revision {follower.revision}.")
        _when_unread(lambda: finish(follower.close()))
        while printed != count:
            try:
                commit = finish(follower.next())
            except DoxaError as error:
                if follower.closed:
                    raise
                print_error(error, as_json)
            else:
                if commit is None:
                    break
                _print(commit, as_json)
            printed += 1
    except KeyboardInterrupt:
        if follower.revision is not None:
            tell(f"Stopped. To carry on, add --after-revision {follower.revision}.")
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # else Python complains as it exits
    finally:
        finish(follower.close())


def _tell_the_log() -> None:
    import logging

    from doxa.client.location import log

    class Telling(logging.Handler):
        def emit(self, record: logging.LogRecord) -> None:
            tell(record.getMessage())

    log.handlers, log.propagate = [Telling()], False


def _when_unread(stop: Callable[[], None]) -> None:
    """So that `doxa watch | head -1` ends with `head`, and not only at the next commit."""
    if not hasattr(select, "poll") or sys.stdout is not sys.__stdout__:
        return
    poll = select.poll()
    poll.register(1, 0)

    def wait() -> None:
        if poll.poll()[0][1] & (select.POLLERR | select.POLLHUP):
            stop()

    threading.Thread(target=wait, daemon=True).start()


def _print(commit: dict[str, Any], as_json: bool) -> None:
    if as_json:
        print_json(commit)
        return
    by = commit["author"] if commit["agent"] == commit["author"] else f"{commit['agent']} ({commit['author']})"
    why = f": {shortened(commit['reason'])}" if commit["reason"] else ""
    say(f"{commit['revision']}  {commit['recordedAt'][:19]}Z  {commit['operation']} by {by}{why}")
    label = "observed" if commit["operation"] in ("RECORD", "RECORD_ATTEMPT", "IMPORT") else "concerns"
    for each in commit["observations"][:LISTED]:
        if commit["operation"] == "CLOSE_SESSION":
            _row("closed", each["session"])
        else:
            _row(label, f"{each['speaker'] or each['source']}: {shortened(each['text'])} [{each['id']}]")
    _more(label, len(commit["observations"]))
    for effect in commit["effects"]:
        kind = "changed" if effect["kind"] == "OTHER" else effect["kind"].lower()
        for change in effect["examples"]:
            claim = change["after"] or change["before"]
            _row(kind, f"{claim['summary']} [{change['id']}] {claim['status']}" if claim else f"[{change['id']}]")
        _more(kind, effect["count"])
    if erasure := commit["erasure"]:
        _row("erased", ", ".join(f"{name} {number:,}" for name, number in erasure.items() if number) or "from the logs")
    for warning in commit["warnings"]:
        _row("warning", warning)


def _row(label: str, text: str) -> None:
    say(f"  {label:<9}  {text}")


def _more(label: str, count: int) -> None:
    if count > LISTED:
        _row(label, f"and {count - LISTED:,} more")
