"""The entities that a write names. It finds them, and makes those that are new."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable

from doxa.core import limits
from doxa.core.entity_names import (
    Bearer,
    bearers_of,
    entries,
    folded_name,
    is_key,
    key_entry,
    meant,
    shared_entry,
    spellings,
)
from doxa.core.errors import bad_input, not_found, shown
from doxa.core.ids import Ids, Kind, is_id
from doxa.core.text import CONTROL, check_new_name, fold, straightened
from doxa.queries.entities.lookup import NameMatch, families, name_match_of, name_matches
from doxa.queries.snapshot import Snapshot
from doxa.store.delta import Delta
from doxa.store.rows import Row

Reference = tuple[str, str | None]
"""A name, and perhaps the caller's key."""


class Entities:
    """Every reference must have been part of the write's lookup."""

    def __init__(self, space: str, ids: Ids, delta: Delta, warn: Callable[[str], None], found: Row) -> None:
        self._space, self._ids, self._delta, self._warn = space, ids, delta, warn
        self._bearers: dict[str, list[Bearer]] = {}
        self._aliases: dict[str, set[str]] = {}
        """The folded names of the entities that came with a key, and with a name that is not the one shown."""
        self.labels: dict[str, str] = {}
        self.names: dict[str, str] = {}
        self.created: dict[str, str] = {}
        """Those that are new, about which there is nothing to read, each with the entry that made it."""
        self.aliased: list[str] = []
        self.named = False
        """Whether a key or a shared name has been added."""
        self._keep(map(name_match_of, found))

    def _keep(self, matches: Iterable[NameMatch]) -> None:
        for match in matches:
            self._bearers.setdefault(match.entry, []).append(Bearer(match.spelling, match.origin, match.entity.id))
            self.know(match.entity.id, match.handle, match.entity.name)

    def know(self, id: str, handle: str, name: str) -> None:
        if id not in self.labels:
            self._delta.handles[id], self.labels[id], self.names[id] = handle, fold(name), name

    def ids(self) -> dict[str, str]:
        return {entry: bearers[0].entity for entry, bearers in self._bearers.items()}

    def read_namesakes(self, before: Snapshot, references: Collection[Reference]) -> None:
        """What a space with keys needs beyond the lookup. A batch is a set, so its keyed names count from the start."""
        bare = [name for name, key in references if key is None and not bearers_of(fold(name), self._bearers)]
        if before.naming and bare:
            wanted = spellings(entry for name in bare for entry in entries(name)[1:])
            self._keep(name_matches(before, {*wanted} - {*self._bearers}))
        unusual, promised = set(), defaultdict(list)
        # A reference that `check_new` will refuse must not lend its name or its key to the others.
        for name, key in sorted(references, key=lambda each: bool(CONTROL.search(each[0]))):
            if key is not None:
                bearer = self._keyed(key) or Bearer(name, key_entry(key), key_entry(key))
                if self._keyed(key) or not CONTROL.search(name + key):
                    promised[shared_entry(name)].append(bearer._replace(spelling=name))
                promised[key_entry(key)] = [] if self._keyed(key) else [bearer, *promised[key_entry(key)]][-1:]
                if self.labels.get(bearer.entity, fold(name)) != fold(name) and name != key:
                    unusual.add(bearer.entity)
        for entry, bearers in promised.items():
            self._bearers[entry] = [*self._bearers.get(entry, ()), *bearers]
        if not unusual:
            return
        for id, family in families(before, unusual).items():
            self._aliases[id] = {folded_name(name.entry) for member in family for name in member.names}
            self._delta.handles.update((member.id, member.handle) for member in family)

    def _keyed(self, key: str) -> Bearer | None:
        return next((each for each in self._bearers.get(key_entry(key), ()) if not is_key(each.entity)), None)

    def _find(self, name: str, key: str | None) -> Bearer | None:
        """In place of an entity that is yet to be made for a key, it gives that key's entry."""
        folded = fold(name)
        own = bearers_of(folded, self._bearers)
        if key is None and own:
            return own[0]
        if folded.startswith("ent_") and is_id(folded, Kind.ENTITY):
            if not own:
                raise not_found(f"There is no entity with the id {shown(name)} in this space. Use its name instead.")
            if not (key and (keyed := self._keyed(key)) and keyed.entity == own[0].entity):
                raise bad_input(f"{name} does not have the key {shown(key)}. Leave it out, or add it with addAlias.")
        found = meant(name, self._bearers) if key is None else self._bearers[key_entry(key)][0]
        return self._bearers[found.entity][0] if found and is_key(found.entity) else found

    def identify(self, name: str, key: str | None) -> str:
        """A word that is the same for all references to one entity, before and after it is made. It makes none."""
        found = self._find(name, key)
        return self.created.get(found.entity, found.entity) if found else straightened(fold(name))

    def stored(self, name: str, key: str | None = None) -> Bearer | None:
        found = self._find(name, key)
        return found if found and found.entity not in self.created and not is_key(found.entity) else None

    def check_new(self, field: str, name: str, key: str | None) -> None:
        """Raises if resolving the reference would store a name or key with a control character."""
        if not (CONTROL.search(name) or (key and CONTROL.search(key))):
            return
        found = self.stored(name, key)
        if key and not found:
            check_new_name(f"{field}Key", key)
        if not found:
            check_new_name(field, name)
        elif key and name != key and fold(name) not in self._aliases.get(found.entity, {self.labels[found.entity]}):
            check_new_name(field, name)  # it would become an alias

    def resolve(self, name: str, key: str | None, may_alias: bool = True) -> Bearer:
        found = self._find(name, key)
        if not found:
            return self._create(name, fold(name))
        if is_key(found.entity):
            if own := bearers_of(fold(found.spelling), self._bearers):
                self._warn(
                    f"{shown(found.spelling)} with a new key is a new entity. The name alone still means "
                    f"{own[0].entity}. If they are one, use mergeEntities."
                )
            entry, found = found.entity, self._create(found.spelling, found.entity)
            self.add_name(found.entity, entry, entry.removeprefix(key_entry("")))
        if key is None:
            if name.isdigit() and not (fold(name) in self._bearers or shared_entry(name) in self._bearers):
                self._warn(f"{shown(name)} was read as the key of {shown(self.names[found.entity])}.")
        elif (
            may_alias and name != key and fold(name) != self.labels[found.entity] and not is_id(fold(name), Kind.ENTITY)
        ):
            self._alias(found, name)
        return found

    def another(self, before: Snapshot, name: str | None, key: str | None, default: str) -> Bearer:
        """For a reference that was not part of the lookup. A new key with no name gets the `default` one."""
        wanted = {*spellings([fold(name or default)]), key_entry(key or "")}
        self._keep(name_matches(before, wanted - {*self._bearers}))
        if key and not name and (keyed := self._keyed(key)):
            return keyed
        self.read_namesakes(before, [(name or default, key)])
        return self.resolve(name or default, key)

    def by_id(self, before: Snapshot, id: str) -> str:
        """Lets an id that was not part of the lookup stand for its entity, also for one that this write has made."""
        if id in self.created:
            self._bearers[id] = [Bearer(id, id, id)]
        elif id not in self._bearers:
            self._keep(name_matches(before, [id]))
        return id

    def _alias(self, bearer: Bearer, name: str) -> None:
        known = self._aliases.setdefault(bearer.entity, {self.labels[bearer.entity]})
        if fold(name) not in known:
            limits.at_most("Names of one entity", len(known) + 1, limits.ENTITY_NAMES, "Check that the key is right.")
            known.add(fold(name))
            self.add_name(bearer.origin, shared_entry(name), name)
            if bearer.origin not in self.created:
                self.aliased.append(bearer.origin)

    def _create(self, name: str, entry: str) -> Bearer:
        check_new_name("The name", name)
        id = self._ids.new(Kind.ENTITY)
        self.labels[id], self.names[id], self.created[id] = (
            fold(name),
            name,
            entry if is_key(entry) else straightened(entry),
        )
        revision = self._delta.opened["revision"]
        self._delta.node(id, "Entity", {"space": self._space, "id": id, "name": name, "revision": revision})
        self.add_name(id, shared_entry(name) if is_key(entry) else entry, name)
        self._bearers[entry] = [Bearer(name, id, id)]
        return self._bearers[entry][0]

    def add_name(self, id: str, entry: str, spelling: str) -> None:
        self.named |= entry.startswith(" ")
        name = {"space": self._space, "key": entry, "name": spelling, **self._delta.opened}
        self._delta.edge(self._delta.node(None, "Name", name, [id]), "NAMES", id)
