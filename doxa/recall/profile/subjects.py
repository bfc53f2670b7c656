"""Whom the user's profile is about. The claims of a turn that has a name are about that name, and not `user`."""

from typing import NamedTuple

from doxa.core.entity_names import USER
from doxa.core.text import fold
from doxa.queries.entities.lookup import entities_named, entity
from doxa.queries.snapshot import Snapshot
from doxa.queries.texts.observations import ObservationView, observations_by_id
from doxa.queries.views import EntityView
from doxa.recall.cypher_files import cypher
from doxa.recall.given_names import by_given_name

_SPEAKERS = 50


class Subjects(NamedTuple):
    entities: list[EntityView]
    is_user: bool = False
    surely_one: bool = True
    """Whether the entities are known to be one person."""

    def speakers(self) -> list[str]:
        """Folded."""
        return [*(fold(each.name) for each in self.entities), *([USER] if self.is_user else [])]


def the_user(snapshot: Snapshot) -> Subjects:
    """`user`, and the speaker in the role of user who has their given name, or else is the only one."""
    user = entity(snapshot, USER)
    ids = [row["id"] for row in snapshot.run(cypher("turn_of_each_speaker"), user=USER, most=_SPEAKERS)]
    turns = (each for each in observations_by_id(snapshot, ids) if each)
    names = [fold(each.speaker or "") for each in turns if _role(each) == USER]
    given = by_given_name(snapshot, names, ()) if user and names else []
    own = [name for name, bearer in given if bearer == user]
    speakers = own or (names if len(names) == 1 and len(ids) < _SPEAKERS else [])
    named = [found[0] for name in speakers if len(found := entities_named(snapshot, name)) == 1]
    return Subjects(list(dict.fromkeys(filter(None, [user, *named]))), True, bool(own))


def _role(turn: ObservationView) -> object:
    return turn.metadata.get("role") if isinstance(turn.metadata, dict) else None
