"""The reads of one snapshot that belong to recall."""

from functools import partial
from typing import Annotated

import strawberry

from doxa.core import limits
from doxa.core.text import check_filled, check_name
from doxa.core.time import Time
from doxa.language.follow_ups import Standalone
from doxa.queries.snapshot import Snapshot
from doxa.queries.texts.notes import current_notes, note_history
from doxa.recall import log
from doxa.recall.attempts import similar_attempts
from doxa.recall.conversation import ChatMessage, question_of
from doxa.recall.hit_texts import expand
from doxa.recall.memos import memos
from doxa.recall.open_failures import open_failures
from doxa.recall.profile.lines import profile
from doxa.recall.question import RecallRequest
from doxa.recall.signal_weights import checked_weights
from doxa.resolvers.context import Context
from doxa.resolvers.types.attempts import Attempts, attempts_of
from doxa.resolvers.types.evidence import observations_of
from doxa.resolvers.types.note import Note, notes_of
from doxa.resolvers.types.profile import Profile, profile_of
from doxa.resolvers.types.recall import Recall, recall_of
from doxa.schema.enums import MemoryKind, RecallProfile
from doxa.schema.fields import field
from doxa.schema.plain import Observation
from doxa.schema.read_inputs import When
from doxa.schema.recall import LoggedRecall, MessageInput, RecallFilter, RecallStatistics, SignalWeight, Usage
from doxa.schema.scalars import JSON

Weights = Annotated[list[SignalWeight] | None, strawberry.argument(description="In place of the profile's own.")]
Rerank = Annotated[
    bool, strawberry.argument(description="Have a cross-encoder read the best 30 too. It is much slower.")
]
Floor = Annotated[bool, strawberry.argument(description="False gives the nearest hits however unrelated they are.")]
Trace = Annotated[bool, strawberry.argument(description="False leaves no log and no use. Nor does a named snapshot.")]
AskedAt = Annotated[Time | None, strawberry.argument(description='What "last week" counts from. Left out: now.')]
Favoured = Annotated[str | None, strawberry.argument(description="What this agent recorded ranks higher.")]
Cold = Annotated[bool, strawberry.argument(description="They count anyway with `when`, or a time in the question.")]
Read = Annotated[bool, strawberry.argument(description="False has no model read the hits, so only claims can answer.")]
Messages = Annotated[
    list[MessageInput] | None,
    strawberry.argument(description="The last messages. Without `query`, the user's last one is the question."),
]
Subject = Annotated[str | None, strawberry.argument(description="Left out: the user, with the space's notes.")]
Conditions = Annotated[JSON | None, strawberry.argument(description="Leaves out attempts that contradict these.")]


def question_in(query: str | None, messages: list[MessageInput] | None) -> Standalone:
    return question_of(query, [ChatMessage(each.role, each.content, each.name) for each in messages or ()])


@strawberry.type
class SpaceRecall:
    snapshot: strawberry.Private[Snapshot]
    context: strawberry.Private[Context]

    @field("What is relevant to a question in words, and still true.")
    def recall(
        self,
        query: str | None = None,
        messages: Messages = None,
        when: When | None = None,
        kinds: list[MemoryKind] | None = None,
        first: int = 10,
        where: RecallFilter | None = None,
        profile: RecallProfile = RecallProfile.BALANCED,
        weights: Weights = None,
        rerank: Rerank = False,
        floor: Floor = True,
        trace: Trace = True,
        asked_at: AskedAt = None,
        favour_agent: Favoured = None,
        include_cold: Cold = False,
        read: Read = True,
    ) -> Recall:
        snapshot, service = self.snapshot, self.context.service
        question = question_in(query, messages)
        request = RecallRequest(
            text=question.text,
            answerable=question.exact,
            when=when.checked() if when else None,
            kinds=frozenset(MemoryKind if kinds is None else kinds),
            first=first,
            where=(where or RecallFilter()).checked(),
            rerank=rerank,
            floor=floor,
            asked_at=asked_at.start if asked_at else None,
            favoured=None if favour_agent is None else check_name("favourAgent", favour_agent),
            cold=include_cold,
            read=read,
        )
        recalled = service.recaller.recall(
            snapshot, request, profile, checked_weights((each.signal, each.weight) for each in weights or ())
        )
        if not trace or snapshot.named:
            return recall_of(self.context, [recalled], None)
        entry = log.new_entry(recalled)
        self.context.afterwards.append(partial(service.recall_log.add, snapshot, recalled.pool.question.hash, entry))
        return recall_of(self.context, [recalled], entry.id)

    @field("What an assistant should know before the first word. Its text changes only when what holds does.")
    def profile(self, max_tokens: int = 1000, entity: Subject = None, at: Time | None = None) -> Profile:
        found = profile(self.snapshot, entity, at.start if at else None, max_tokens)
        return profile_of(self.context, self.snapshot, found)

    @field("The latest version of each named note. The one that was written last comes first.")
    def notes(self) -> list[Note]:
        return notes_of(self.context, current_notes(self.snapshot))

    @field("Null if there is none of this name, or it has been removed.")
    def note(self, name: str) -> Note | None:
        return next(iter(notes_of(self.context, current_notes(self.snapshot, name))), None)

    @field("Every version of a note, newest first, also after it has been removed.")
    def note_history(self, name: str, first: int = 100, skip: int = 0) -> list[Note]:
        return notes_of(self.context, note_history(self.snapshot, name, first, skip))

    @field("The latest named notes, then as many texts with no session or key. None is outdated or archived.")
    def memos(self, first: int = 20) -> list[Observation]:
        return observations_of(self.context, memos(self.snapshot, first))

    @field("The latest failed attempts at tasks that have not been done since.")
    def open_failures(self, first: int = 10) -> list[Observation]:
        return observations_of(self.context, open_failures(self.snapshot, first))

    @field("What worked and what failed for tasks like this one: up to `first` of each.")
    def attempts(self, task: str, conditions: Conditions = None, agent: str | None = None, first: int = 10) -> Attempts:
        where = RecallFilter(agent=agent, conditions=conditions).checked()
        request = RecallRequest(
            check_filled("task", task, limits.QUESTION_CHARS), None, frozenset({MemoryKind.OBSERVATION}), first, where
        )
        return attempts_of(self.context, similar_attempts(self.context.service.recaller, self.snapshot, request))

    @field("A hit in full: an observation's text, or a claim with its quoted evidence. Null for an unknown id.")
    def expand(self, id: strawberry.ID) -> str | None:
        text = expand(self.snapshot, id)
        self.context.spend(1, len(text or ""))
        return text

    @field("The recall log, newest first: all of it, or the recalls that gave one claim or observation.")
    def recalls(self, about: strawberry.ID | None = None, first: int = 100, skip: int = 0) -> list[LoggedRecall]:
        self.context.service.recall_log.flush()
        found = log.recalls(self.snapshot, about, first, skip)
        self.context.spend(sum(1 + len(each.hits) for each in found))
        return [LoggedRecall.of(each) for each in found]

    @strawberry.field
    def usage(self, id: strawberry.ID) -> Usage:
        self.context.service.recall_log.flush()
        return Usage.of(log.usage(self.snapshot, id))

    @strawberry.field
    def recall_statistics(self) -> RecallStatistics:
        self.context.service.recall_log.flush()
        return RecallStatistics.of(log.statistics(self.snapshot))
