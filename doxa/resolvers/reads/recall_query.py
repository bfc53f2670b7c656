"""Recall over several spaces."""

from typing import Annotated

import strawberry

from doxa.core import limits
from doxa.core.errors import Code, DoxaError, bad_input
from doxa.core.text import check_space
from doxa.core.time import Time
from doxa.queries.snapshot import Snapshot
from doxa.recall.question import RecallRequest
from doxa.resolvers.context import Context, Info
from doxa.resolvers.reads.space_recall import AskedAt, Cold, Messages, Read, Rerank, question_in
from doxa.resolvers.types.recall import Recall, recall_of
from doxa.schema.enums import MemoryKind, RecallProfile
from doxa.schema.fields import field
from doxa.schema.read_inputs import When
from doxa.schema.recall import RecallFilter

SkipMissing = Annotated[
    bool, strawberry.argument(description="Passes over spaces that do not exist. If none does, the result is null.")
]


@strawberry.type
class RecallQuery:
    @field("Recall in each of these spaces, ranked together. It leaves no trace, since others may read a space's log.")
    def recall(
        self,
        info: Info,
        spaces: list[str],
        query: str | None = None,
        messages: Messages = None,
        when: When | None = None,
        known_at: Time | None = None,
        kinds: list[MemoryKind] | None = None,
        first: int = 10,
        where: RecallFilter | None = None,
        profile: RecallProfile = RecallProfile.BALANCED,
        rerank: Rerank = False,
        asked_at: AskedAt = None,
        include_cold: Cold = False,
        read: Read = True,
        skip_missing: SkipMissing = False,
    ) -> Recall | None:
        context = info.context
        snapshots, question = _snapshots(context, spaces, known_at, skip_missing), question_in(query, messages)
        request = RecallRequest(
            text=question.text,
            answerable=question.exact,
            when=when.checked() if when else None,
            kinds=frozenset(MemoryKind if kinds is None else kinds),
            first=first,
            where=(where or RecallFilter()).checked(),
            rerank=rerank,
            asked_at=asked_at.start if asked_at else None,
            cold=include_cold,
            read=read,
        )
        recalls = [context.service.recaller.recall(each, request, profile) for each in snapshots if each]
        return recall_of(context, recalls, None, has_own=bool(snapshots[0])) if recalls else None


def _snapshots(context: Context, spaces: list[str], known_at: Time | None, skip_missing: bool) -> list[Snapshot | None]:
    """The key is checked for all before any is read."""
    if not spaces:
        raise bad_input("spaces is empty. Name at least one.")
    limits.at_most("Spaces in one recall", len(spaces), limits.RECALL_SPACES, "Name fewer.")
    names = dict.fromkeys(map(check_space, spaces))
    for name in names:
        context.connection.caller.require_space(name)
    found: list[Snapshot | None] = []
    for name in names:
        try:
            found.append(context.snapshot(name, known_at.start if known_at else None, None))
        except DoxaError as error:
            if not (skip_missing and error.code is Code.NOT_FOUND):
                raise
            found.append(None)
    return found
