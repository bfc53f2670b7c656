"""Checks a space's log against itself, and what the space holds against the log."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from doxa.core.hash_chain import COMMITMENT_CHARS, Seal, commit_hash, commitment
from doxa.core.planner.causes import Why
from doxa.operations.cypher_files import cypher
from doxa.operations.spaces.contents import PARTS
from doxa.operations.verification.findings import Fault, Findings
from doxa.store.database import Connection
from doxa.store.rows import Row
from doxa.store.seals import SEALED, as_stored, edge_item

_LISTED = ("Statement", "Observation", "Remark", "SUPPORTS", "REBUTS")
"""The kinds whose standing follows from the commits' lists."""
DAMAGE = (ValueError, TypeError, KeyError, AttributeError, OverflowError)
"""What reading a property raises, once someone has put anything at all in it."""


class LaterCommits(NamedTuple):
    latest: int
    """The space's latest revision."""
    rewrote: bool
    """Whether one of them has changed or erased what was stored before."""


class _Standing(NamedTuple):
    """What the log says of an item that has not been withdrawn."""

    in_quarantine: bool
    since: int


def later_commits(connection: Connection, space: str, revision: int) -> LaterCommits:
    (row,) = connection.stream(cypher("later_commits"), space=space, revision=revision)
    return LaterCommits(row["latest"] or revision, row["rewrote"])


class LogCheck:
    def __init__(self, connection: Connection, space: str, revision: int, findings: Findings) -> None:
        """It checks up to `revision`. What later commits add is left out."""
        self._connection, self._space, self._revision, self._findings = connection, space, revision, findings
        self.hashes: dict[int, str] = {}
        self.ontologies: dict[int, str] = {}
        self.canonized: set[str] = set()
        self.last_erasure = self.items = self._latest = 0
        self._seals: dict[int, str] = {}
        self._seen: dict[int, bytearray] = {}
        """For each commit, a flag for each of its commitments, which is set once that item has been found."""
        self._lifted: set[str] = set()
        """The places of the commitments whose items were erased or sealed again."""
        self._standing: dict[str, _Standing] = {}
        self._withdrawn: dict[str, int] = {}

    def check_chain(self) -> None:
        expected, broken = 1, list[tuple[int, object]]()
        for found in self._connection.stream(cypher("log"), space=self._space):
            row = found["commit"]
            revision = row["revision"]
            if not isinstance(revision, int) or revision < 1:
                self._findings.add(Fault.INSERTED, 0, "A commit has no proper revision.")
            elif revision <= self._revision:
                self._note_gap(expected, revision)
                misplaced = revision == expected and row.get("previous") != self.hashes.get(revision - 1)
                if misplaced or not self._intact(row):
                    broken.append((revision, row.get("previous")))
                self._keep(revision, row)
                expected = revision + 1
        self._note_gap(expected, self._revision + 1)
        known = {hash: revision for revision, hash in self.hashes.items()} if broken else {}
        for revision, previous in broken:
            follows = known.get(str(previous), revision - 1) if previous else 0
            if not self.hashes[revision]:
                self._findings.add(
                    Fault.ALTERED, revision, f"Commit {revision} has no hash, so nothing vouches for it."
                )
            elif follows != revision - 1:
                self._findings.add(Fault.REORDERED, revision, f"Commit {revision} was made after commit {follows}.")
            else:
                self._findings.add(Fault.ALTERED, revision, f"Commit {revision} does not match its place in the chain.")

    def _note_gap(self, first: int, following: int) -> None:
        if first < following:
            which = f"Commit {first} is" if first + 1 == following else f"Commits {first} to {following - 1} are"
            self._findings.add(Fault.DROPPED, first, f"{which} missing.")

    @staticmethod
    def _intact(row: Row) -> bool:
        try:
            return bool(commit_hash(as_stored(row)) == row.get("hash"))
        except DAMAGE:
            return False

    def _keep(self, revision: int, row: Row) -> None:
        def listed(name: str) -> list[str]:
            return [str(each) for each in row[name]] if isinstance(row.get(name), list) else []

        self.hashes[revision], self._seals[revision] = str(row.get("hash") or ""), str(row.get("seals") or "")
        self._seen[revision] = bytearray(len(self._seals[revision]) // COMMITMENT_CHARS)
        self.ontologies[revision] = str(row.get("ontology"))
        self._lifted.update(listed("unsealed"))
        if row.get("erased"):
            self.last_erasure = revision
        self.canonized.update(
            id for id, why in zip(listed("changed"), listed("causes"), strict=False) if why == Why.CANONIZED
        )
        self._standing.update(dict.fromkeys(listed("admitted") + listed("released"), _Standing(False, revision)))
        self._standing.update(dict.fromkeys(listed("held"), _Standing(True, revision)))
        for id in listed("withdrawn") + listed("erased"):
            if self._standing.pop(id, None):
                self._withdrawn[id] = revision

    def check_items(self) -> None:
        """Call `check_chain` first, which reads the commitments."""
        self._check_nodes()
        self._check_edges()
        self._check_none_is_gone()

    def _check_nodes(self) -> None:
        for part in (each for each in PARTS if each.label in SEALED):
            for row in self._connection.stream(part.statement("sealed"), space=self._space, revision=self._revision):
                properties = row["properties"]
                if self._check_item(part.label, properties.get("seal"), properties, row["ties"]):
                    self._check_standing(part.label, properties.get("id"), row["standing"], row["held"])

    def _check_edges(self) -> None:
        """Joining claims copies their edges. An edge stands if any of its copies does."""
        kinds, standing = dict[str, str](), set[str]()
        for row in self._connection.stream(cypher("belief_edges"), space=self._space):
            properties = row["properties"]
            kind, fields, ends = edge_item(row["rebuts"], row["by"], row["claim"], properties)
            if self._check_item(kind, properties.get("seal"), fields, ends):
                kinds[fields["id"]] = kind
                start, end = properties.get("revision"), properties.get("untilRevision")
                if isinstance(start, int) and isinstance(end, int) and start <= self._revision < end:
                    standing.add(fields["id"])
        for id, kind in kinds.items():
            self._check_standing(kind, id, id in standing, held=False)

    def _check_none_is_gone(self) -> None:
        for revision, seen in self._seen.items():
            gone = sum(not found and f"{revision}.{at}" not in self._lifted for at, found in enumerate(seen))
            if gone:
                message = f"{gone:,} of the items that commit {revision} stored are gone, and no erasure says so."
                self._findings.add(Fault.DROPPED, revision, message)

    def _check_item(self, kind: str, text: object, properties: Mapping[str, Row], ties: Sequence[object]) -> bool:
        """Whether it is as it was committed."""
        seal, id = Seal.parse(text), properties.get("id")
        named = f"The {kind} {id}" if id else f"A {kind}"
        if seal and seal.revision > self._revision and self._later(seal.revision):
            return False
        seen = self._seen.get(seal.revision, bytearray()) if seal else bytearray()
        if not seal or seal.at >= len(seen) or (seen[seal.at] and kind in SEALED) or seal.place in self._lifted:
            at = seal.revision if seal else properties.get("revision")
            self._findings.add(Fault.INSERTED, at, f"{named} is not in the log.", id)
            return False
        if not seen[seal.at]:
            self.items += 1
            seen[seal.at] = 1
        start = seal.at * COMMITMENT_CHARS
        try:
            found = commitment(seal.salt, kind, as_stored(properties), ties)
        except DAMAGE:
            found = ""
        if found != self._seals[seal.revision][start : start + COMMITMENT_CHARS]:
            self._findings.add(Fault.ALTERED, seal.revision, f"{named} is not as commit {seal.revision} stored it.", id)
            return False
        return True

    def _later(self, revision: int) -> bool:
        """Whether a commit that was made during the check has this revision."""
        if revision > self._latest:
            self._latest = later_commits(self._connection, self._space, self._revision).latest
        return revision <= self._latest

    def _check_standing(self, kind: str, id: str | None, standing: bool, held: bool) -> None:
        if kind not in _LISTED or not id:
            return
        logged = self._standing.get(id)
        if logged:
            agrees = standing and held == logged.in_quarantine
            was, since = "in quarantine" if logged.in_quarantine else "standing", logged.since
        else:
            agrees = not standing and not held
            was, since = "withdrawn", self._withdrawn.get(id, 0)
        if not agrees:
            self._findings.add(Fault.ALTERED, since, f"Commit {since} left the {kind} {id} {was}, and it is not.", id)
