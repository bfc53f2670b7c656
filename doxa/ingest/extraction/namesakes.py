"""Tells apart the people whom a speaker calls by one first name: "my sister Ana" and "my colleague Ana"."""

from collections import defaultdict
from collections.abc import Sequence
from copy import copy
from functools import cache
from typing import NamedTuple

from doxa.core.entity_names import NAMESAKES_READ
from doxa.core.errors import DoxaError, conflict, shown
from doxa.core.text import fold
from doxa.core.timeline.time_filters import ANYTIME
from doxa.ingest.commit.admission import Draft
from doxa.ingest.commit.inputs import ClaimInput
from doxa.ingest.commit.write import Write
from doxa.language.extraction.introductions import is_another, tie_of
from doxa.queries.claims.search import Search
from doxa.queries.entities.lookup import entities_named
from doxa.queries.filters import ClaimFilter

_CLAIMS_READ = 200


class _Tie(NamedTuple):
    """`person` is something, such as a sibling, to `owner`. Both are as `Entities.identify` gives them."""

    owner: str
    kind: str
    person: str


class Namesakes:
    def __init__(self, write: Write) -> None:
        self._write, self._bearers, self._stored_ties = write, cache(self._read_bearers), cache(self._read_ties)
        self._added: dict[str, set[_Tie]] = defaultdict(set)
        """By folded name, the ties that this write has read."""

    def told_apart(self, draft: Draft, beside: Sequence[Draft]) -> Draft:
        """With an id for each name that means another than its first bearer. `beside` are all of its observation.

        Raises if a name can mean several people, and the observation does not say which.
        """
        claim = copy(draft.claim)
        claim.subject = self._meant(claim.subject, draft.claim, beside)
        claim.object = claim.object and self._meant(claim.object, draft.claim, beside)
        return draft._replace(claim=claim)

    def _meant(self, name: str, claim: ClaimInput, beside: Sequence[Draft]) -> str:
        key = fold(name)
        if " " in key or not (claim.lenders or key in fold(claim.quote or "")):  # it has a surname, or is the speaker's
            return name
        ties = [each.claim for each in beside if tie_of(each.claim.predicate) and fold(each.claim.object or "") == key]
        earlier = [each for each in ties if each.span and claim.span and each.span[0] < claim.span[1]]
        if ties:
            return self._by_tie(name, claim if claim in ties else (earlier or ties[:1])[-1])
        may_be_several = self._write.naming and (len(self._bearers(key)) > 1 or key in self._added)
        if may_be_several and len({each.person for each in self._ties(key)}) > 1:
            raise _unclear(name)
        return name

    def _by_tie(self, name: str, tie: ClaimInput) -> str:
        write, kind, key = self._write, tie_of(tie.predicate) or "", fold(name)
        owner, first = write.entities.identify(tie.subject, None), write.entities.identify(name, None)
        known = sorted(each for each in self._ties(key) if each.owner == owner)
        if same := [each.person for each in known if each.kind == kind]:
            person = first if first in same else same[0]
        elif not (fitting := {each.person for each in known if not is_another(name, tie.quote or "", kind, each.kind)}):
            person = self._new_person(name, kind, tie.subject) if known else first
        elif len(fitting) == 1:
            (person,) = fitting
        else:
            raise _unclear(name)
        self._added[key].add(_Tie(owner, kind, person))
        return name if person == first else write.entities.by_id(write.before, person)

    def _new_person(self, name: str, kind: str, owner: str) -> str:
        entities = self._write.entities
        key = f"{kind} of {entities.resolve(owner, None).entity}: {fold(name)}"
        return entities.another(self._write.before, name, key, name).entity

    def _ties(self, name: str) -> set[_Tie]:
        return self._added.get(name, set()).union(*map(self._stored_ties, self._bearers(name)))

    def _read_bearers(self, name: str) -> list[str]:
        if not self._write.entities.stored(name):
            return []
        return [each.id for each in entities_named(self._write.before, name)[:NAMESAKES_READ]]

    def _read_ties(self, person: str) -> list[_Tie]:
        claims = Search(self._write.before, ClaimFilter(object=person), ANYTIME).find(_CLAIMS_READ)
        return [_Tie(each.ends()[0].id, kind, person) for each in claims if (kind := tie_of(each.predicate))]


def _unclear(name: str) -> DoxaError:
    return conflict(f"Several people are called {shown(name)}, and the text does not say which of them it means.")
