"""Checks a space's log against itself, and what the space holds against the log."""

from collections.abc import Mapping, Sequence

from doxa.core.hash_chain import COMMITMENT_CHARS, Seal, commit_hash, commitment
from doxa.core.planner.causes import Why
from doxa.operations.contents import PARTS
from doxa.operations.files import cypher
from doxa.operations.findings import Fault, Findings
from doxa.store.database import Connection
from doxa.store.rows import Row
from doxa.store.seals import SEALED, as_stored, edge_item

_LISTED = ("Statement", "Observation", "Remark", "SUPPORTS", "REBUTS")
"""The kinds whose standing follows from the commits' lists."""
DAMAGE = (ValueError, TypeError, KeyError, AttributeError, OverflowError)
"""What reading a property raises, once someone has put anything at all in it."""


def later_commits(connection: Connection, space: str, revision: int) -> tuple[int, bool]:
    """The latest revision, and whether a commit after this one has changed or erased what was stored before."""
    ((latest, rewrote),) = connection.stream(cypher("later_commits"), space=space, revision=revision)
    return latest or revision, rewrote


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
        self._lifted: set[str] = set()
        self._standing: dict[str, tuple[bool, int]] = {}
        """For what the log says stands: whether it is in quarantine, and since when."""
        self._withdrawn: dict[str, int] = {}

    def check_chain(self) -> None:
        expected, broken = 1, list[tuple[int, object]]()
        for (row,) in self._connection.stream(cypher("log"), space=self._space):
            revision = row["revision"]
            if not isinstance(revision, int) or revision < 1:
                self._findings.add(Fault.INSERTED, 0, "A commit has no proper revision.")
            elif revision <= self._revision:
                self._note_gap(expected, revision)
                if not self._intact(row) or (
                    revision == expected and row.get("previous") != self.hashes.get(revision - 1)
                ):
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
        self.last_erasure = revision if row.get("erased") else self.last_erasure
        self.canonized.update(
            id for id, why in zip(listed("changed"), listed("causes"), strict=False) if why == Why.CANONIZED
        )
        self._standing.update(dict.fromkeys(listed("admitted") + listed("released"), (False, revision)))
        self._standing.update(dict.fromkeys(listed("held"), (True, revision)))
        for id in listed("withdrawn") + listed("erased"):
            if self._standing.pop(id, None):
                self._withdrawn[id] = revision

    def check_items(self) -> None:
        for part in (each for each in PARTS if each.label in SEALED):
            rows = self._connection.stream(part.statement("sealed"), space=self._space, revision=self._revision)
            for (_, properties, ties), standing, held in rows:
                if self._check_item(part.label, properties.get("seal"), properties, ties):
                    self._check_standing(part.label, properties.get("id"), standing, held)
        edges: dict[str, tuple[str, bool]] = {}
        for rebuts, by, claim, properties in self._connection.stream(cypher("links"), space=self._space):
            kind, fields, ends = edge_item(rebuts, by, claim, properties)
            if self._check_item(kind, properties.get("seal"), fields, ends):
                span = [each for name in ("revision", "untilRevision") if isinstance(each := properties.get(name), int)]
                standing = len(span) == 2 and span[0] <= self._revision < span[1]
                edges[fields["id"]] = kind, standing or edges.get(fields["id"], ("", False))[1]
        for id, (kind, standing) in edges.items():
            self._check_standing(kind, id, standing, False)
        for revision, seen in self._seen.items():
            if gone := sum(not found and f"{revision}.{at}" not in self._lifted for at, found in enumerate(seen)):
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
        self.items += not seen[seal.at]
        seen[seal.at], start = 1, seal.at * COMMITMENT_CHARS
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
            self._latest = later_commits(self._connection, self._space, self._revision)[0]
        return revision <= self._latest

    def _check_standing(self, kind: str, id: str | None, standing: bool, held: bool) -> None:
        if kind in _LISTED and id:
            expected = self._standing.get(id)
            if (standing, held) != (bool(expected), bool(expected and expected[0])):
                was = "in quarantine" if expected and expected[0] else "standing" if expected else "withdrawn"
                since = expected[1] if expected else self._withdrawn.get(id, 0)
                self._findings.add(
                    Fault.ALTERED, since, f"Commit {since} left the {kind} {id} {was}, and it is not.", id
                )
