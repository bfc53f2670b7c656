"""`rescreen`: holds stored text to this release's rules, a page in each commit."""

import json
from dataclasses import dataclass
from typing import Any, cast

from doxa.core.attempts import Attempt
from doxa.core.ids import Kind
from doxa.core.source_mapping import read_mapping
from doxa.core.text import check_filled, fold, hash_of, texts_in
from doxa.core.timeline.statements import Hold
from doxa.ingest.commit.admission import hold_by_origin
from doxa.ingest.commit.flags import add_flag, held_with
from doxa.ingest.commit.job import Job, Outcome
from doxa.ingest.commit.records import StoredStatement
from doxa.ingest.commit.request import Request
from doxa.ingest.commit.screen import Screen, claim_flags, hostile, observation_flags, without_credentials
from doxa.ingest.commit.transaction import Receipt, run_write
from doxa.ingest.commit.write import Write
from doxa.ingest.cypher_files import cypher
from doxa.ingest.erasure.deletion import Erasure
from doxa.ingest.erasure.text_changes import Rewrite, rewrite
from doxa.language.screening.credentials import moved, redacted
from doxa.language.screening.flags import Flag
from doxa.language.sentences import Span
from doxa.queries.log.commits import Operation
from doxa.queries.texts.observations import observations_by_id
from doxa.store.rows import Row

PAGE = 2000


@dataclass
class Tally:
    screened: int = 0
    flagged: int = 0
    cleared: int = 0
    redacted: int = 0
    next: str | None = None


def rescreen(request: Request, after: str | None) -> tuple[Receipt, Tally]:
    after, tallies = "" if after is None else check_filled("after", after), list[Tally]()

    def stage(write: Write) -> Outcome:
        page = _Page(write)
        tallies.append(page.tally)
        return page.stage(after)

    return run_write(request, Job(Operation.RESCREEN, stage, after, reviewed=True)), tallies[-1]


class _Page:
    def __init__(self, write: Write) -> None:
        self._write, self.tally, self._erasure = write, Tally(), Erasure(write, keep_observations=True)
        self._tainted: list[str] = []
        self._holds: dict[str, tuple[StoredStatement, Hold | None]] = {}

    def stage(self, after: str) -> Outcome:
        write, tally = self._write, self.tally
        outcome = Outcome()
        rows = write.connection.run(cypher("to_screen"), space=write.space, after=after, limit=PAGE)
        for row in rows:
            id, fields, flags = row["id"], row["fields"], row["flags"]
            write.delta.handles[id] = row["handle"]
            if id.startswith(Kind.STATEMENT):
                self._statement(id, fields, flags)
            elif id.startswith(Kind.OBSERVATION):
                self._observation(id, fields, flags)
            elif (text := without_credentials(fields["text"])) != fields["text"]:
                write.delta.change_node(id, {"text": text})
                self._erasure.redacted.append(id)
                tally.redacted += 1
        tally.screened, tally.next = len(rows), rows[-1]["id"] if len(rows) == PAGE else None
        if tally.redacted or (not tally.next and self._logs_hold_credentials()):
            self._erasure.clean = without_credentials
            self._erasure.add(write.loader.find_statements("ids", self._tainted))
            outcome = self._erasure.stage()
        for id, (stored, hold) in self._holds.items():
            if id not in write.workspace.withdrawn:
                write.move(stored, hold)
        return outcome

    def _logs_hold_credentials(self) -> bool:
        (logs,) = self._erasure.purge.run("logs")
        entries = [list(entry.values()) for entry in (*logs["notes"], *logs["recalls"], *logs["proposals"])]
        entries += (list(read_mapping(each["mapping"]).texts()) for each in logs["mappings"])
        return any(text != without_credentials(text) for text in texts_in(entries))

    def _observation(self, id: str, fields: Row, standing: list[Row]) -> None:
        write, screen = self._write, Screen()
        metadata = json.loads(fields["metadata"] or "null")
        for statement in fields["found"]:
            screen.value(statement["target"], statement["predicate"])
        beside = [fields["speaker"], fields["tags"], metadata, fields["paths"]]
        screen.data(beside)
        secrets = screen.secrets(fields["text"])
        text, clean = redacted(fields["text"], secrets), cast(list[Any], screen.data(beside))
        if (text, clean) != (fields["text"], beside):
            self._erasure.redacted.append(id)
            self.tally.redacted += 1
            speaker, tags, metadata, paths = clean
            stored = None if metadata is None else json.dumps(metadata, ensure_ascii=False)
            changed = {"text": text, "speaker": speaker, "speakerKey": speaker and fold(speaker)}
            changed |= {"tags": tags, "metadata": stored, "paths": paths}

            def place(span: Span) -> Span:
                return moved(span[0], secrets, False), moved(span[1], secrets, True)

            attempt = fields["outcome"] and Attempt.of(metadata)
            rewritten = Rewrite(id, changed, place, fields["keys"], hash_of(text), paths or (), attempt)
            rewrite(write, self._erasure.purge, [rewritten])
        quarantine = self._flag(id, observation_flags(text, fields["session"], fields["source"], *clean), standing)
        if quarantine:
            self._hold(write.loader.find_statements("observation", [id]))
        elif quarantine is False:
            self._release(held_with(write, id))

    def _statement(self, id: str, fields: Row, standing: list[Row]) -> None:
        write, screen = self._write, Screen()
        target = fields["value"] if fields["object"] is None else fields["object"]
        screen.value(target, fields["predicate"])
        for name in ("subject", "predicate", "context", "datatype"):
            screen.optional(fields[name])
        screen.data(json.loads(fields["rdf"] or "null"))
        if screen.found:
            self._tainted.append(id)
            self.tally.redacted += 1
            return
        beside = fields["language"], fields["context"], fields["source"]
        flags = claim_flags(fields["subject"], fields["predicate"], target, *beside)
        if (quarantine := self._flag(id, flags, standing)) is None:
            return
        (stored,) = write.loader.find_statements("ids", [id])
        if quarantine:
            self._hold([stored])
        elif not any(
            each and each.quarantined for each in observations_by_id(write.before, [stored.statement.observation])
        ):
            self._release([stored])

    def _flag(self, id: str, flags: frozenset[Flag], earlier: list[Row]) -> bool | None:
        """Whether it is to go into quarantine or out of it. None if that stays as it is."""
        write, standing = self._write, [row for row in earlier if row["liftedBy"] is None]
        accepted = {name for row in earlier if row["liftedBy"] == Operation.ACCEPT.name for name in row["flags"]}
        was, now = {name for row in standing for name in row["flags"]}, flags - accepted
        if was == now:
            return None
        for row in standing:
            write.delta.handles[row["id"]] = row["handle"]
            write.changes.withdrawn.append(row["id"])
        if now:
            add_flag(write, id, now)
        self.tally.flagged += bool(now)
        self.tally.cleared += not now
        return None if hostile(was) == hostile(now) else hostile(now)

    def _hold(self, statements: list[StoredStatement]) -> None:
        for stored in statements:
            self._holds.pop(stored.statement.id, None)
            if stored.evidence and stored.statement.hold is not Hold.HOSTILE:
                self._holds[stored.statement.id] = stored, Hold.HOSTILE

    def _release(self, statements: list[StoredStatement]) -> None:
        for stored in statements:
            statement = stored.statement
            if stored.evidence and statement.hold is Hold.HOSTILE:
                self._holds[statement.id] = (
                    stored,
                    hold_by_origin(self._write, statement.source, statement.epistemic_type, statement.provenance),
                )
