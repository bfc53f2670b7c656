"""The observations that one call of `extract` is about, and the cursor from which the next call goes on."""

from collections.abc import Sequence
from typing import NamedTuple

from doxa.core import limits
from doxa.core.errors import DoxaError, bad_input, not_found, shown
from doxa.core.text import check_filled
from doxa.queries.claims.pages import follow_cursor, write_cursor
from doxa.queries.snapshot import Snapshot
from doxa.queries.texts.observations import ObservationView, observation_page, observations_by_id
from doxa.queries.views import position

IDS = 1_000
PAGE = 500


class Target(NamedTuple):
    """With neither ids nor a session, the whole space."""

    ids: Sequence[str] | None
    session: str | None
    after: str | None


class Selection:
    """In the order in which they happened. Each page is of the latest revision, unlike those of a query."""

    def __init__(self, snapshot: Snapshot, target: Target) -> None:
        ids, session, after = target
        if ids is not None and session is not None:
            raise bad_input("Both observations and session were given. Give only one of them.")
        self.snapshot = snapshot
        self._after, _, self._within = (follow_cursor(snapshot, after)[1] or "").partition(" ")
        self.missing: dict[str, DoxaError] = {}
        self.next: str | None = None
        self.observations = self._listed(session) if ids is None else self._named(ids, not after)
        if session is not None and not (after or self.observations):
            raise not_found(f"The session {shown(session)} has no observations. `sessions` lists those that do.")

    def _listed(self, session: str | None) -> list[ObservationView]:
        page = observation_page(self.snapshot, session, PAGE, write_cursor(self.snapshot, self._after))
        self.next = write_cursor(self.snapshot, _position(page.observations[-1])) if page.more else None
        return page.observations

    def _named(self, ids: Sequence[str], first_page: bool) -> list[ObservationView]:
        limits.at_most("Observations in one call", len(ids), IDS, "Send them in several calls.")
        ids = list(dict.fromkeys(check_filled("An observation's id", id) for id in ids))
        found = observations_by_id(self.snapshot, ids)
        for id, each in zip(ids, found, strict=True):
            if first_page and not each:
                space = shown(self.snapshot.space)
                self.missing[id] = not_found(f"Space {space} has no observation {shown(id)}. Check the id.")
        return sorted((each for each in found if each and _position(each) > self._after), key=_position)

    def start_in(self, observation: ObservationView) -> int:
        """How much of its text the page before has dealt with."""
        id, _, start = self._within.partition(" ")
        return int(start) if id == observation.id and start.isdecimal() else 0

    def ids_from(self, first: ObservationView) -> set[str]:
        return {each.id for each in self.observations if _position(each) >= _position(first)}

    def cursor_at(self, observation: ObservationView, start: int) -> str:
        earlier = (each for each in map(_position, self.observations) if each < _position(observation))
        return write_cursor(self.snapshot, f"{max(earlier, default=self._after)} {observation.id} {start}")


def _position(observation: ObservationView) -> str:
    return position(observation.observed_at, observation.id)
