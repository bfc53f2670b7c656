"""The names that a write uses: of sources, contexts and predicates. The first spelling is the one shown."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from doxa.core.belief.trust import UNRATED, Trust
from doxa.core.entity_names import key_entry, spellings
from doxa.core.ids import Ids, Kind, is_id
from doxa.core.text import check_new_name, fold, fold_predicate, with_any_apostrophe
from doxa.ingest.commit.entities import Reference
from doxa.ingest.commit.inputs import ClaimInput
from doxa.queries.belief.sources import trust_of
from doxa.store.delta import Delta
from doxa.store.rows import Row


@dataclass(slots=True)
class Lookup:
    """The folded names and hashed keys to read at the start of a write."""

    entities: dict[Reference, None] = field(default_factory=dict)
    sources: set[str] = field(default_factory=set)
    contexts: set[str] = field(default_factory=set)
    predicates: set[str] = field(default_factory=set)
    keys: set[str] = field(default_factory=set)
    claims: list[ClaimInput] = field(default_factory=list)

    def add_claim(self, claim: ClaimInput, source: str) -> None:
        self.claims.append(claim)
        self.entities[claim.subject, claim.subject_key] = None
        if claim.object:
            self.entities[claim.object, claim.object_key] = None
        if claim.context:
            self.contexts.update(with_any_apostrophe(fold(claim.context)))
        self.predicates.add(fold_predicate(claim.predicate))
        self.sources.add(fold(source))

    def parameters(self) -> dict[str, list[str]]:
        names = set(spellings(fold(name) for name, _ in self.entities))
        names.update(key_entry(key) for _, key in self.entities if key)
        ids = {name for name in names if is_id(name, Kind.ENTITY)}
        return {
            "names": list(names - ids),
            "entityIds": list(ids),
            "sources": list(self.sources),
            "contexts": list(self.contexts),
            "predicates": list(self.predicates),
            "keys": list(self.keys),
        }


class Terms:
    """Creates what the lookup did not find, so every name must have been part of the lookup."""

    def __init__(self, space: str, revision: int, ids: Ids, delta: Delta, found: Row) -> None:
        self._space, self._revision, self._ids, self._delta = space, revision, ids, delta
        self._sources: dict[str, str] = {}
        self._contexts: dict[str, str] = {row["key"]: row["name"] for row in found["contexts"]}
        self.predicates: dict[str, str] = {}
        self.created: set[str] = set()
        """The sources that are new, about which there is nothing to read."""
        self.trusts: dict[str, Trust] = {}
        self.know_predicates(found["predicates"])
        for row in found["sources"]:
            id = self._sources[row["key"]] = row["id"]
            delta.handles[id] = row["handle"]
            self.trusts[id] = trust_of(row["trust"])

    def source(self, name: str) -> str:
        key = fold(name)
        if (id := self._sources.get(key)) is None:
            check_new_name("source", name)
            id = self._sources[key] = self._ids.new(Kind.SOURCE)
            self.created.add(id)
            self.trusts[id] = UNRATED
            self._delta.node(
                id, "Source", {"space": self._space, "id": id, "key": key, "name": name, "revision": self._revision}
            )
        return id

    def check_new(self, claim: ClaimInput, source: str) -> None:
        """Raises for what creating its terms would refuse, and creates none."""
        if fold(source) not in self._sources:
            check_new_name("source", source)
        if fold_predicate(claim.predicate) not in self.predicates:
            check_new_name("predicate", claim.predicate)
        if claim.context and fold(claim.context) not in self._contexts:
            check_new_name("context", claim.context)

    def know_source(self, name: str, id: str) -> None:
        self._sources[fold(name)] = id

    def known_source(self, name: str) -> str | None:
        return self._sources.get(fold(name))

    def context(self, name: str) -> str:
        key = next((each for each in with_any_apostrophe(fold(name)) if each in self._contexts), fold(name))
        return self._first_spelling("Context", self._contexts, key, name)

    def predicate(self, spelling: str) -> str:
        return self._first_spelling("Predicate", self.predicates, fold_predicate(spelling), spelling)

    def know_predicates(self, rows: Iterable[Row]) -> None:
        self.predicates.update((row["key"], row["name"]) for row in rows)

    def _first_spelling(self, label: str, known: dict[str, str], key: str, spelling: str) -> str:
        if key not in known:
            known[key] = check_new_name(label.lower(), spelling)
            self._delta.node(None, label, {"space": self._space, "key": key, "name": spelling})
        return known[key]
