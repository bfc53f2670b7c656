"""Which commits a filter is interested in: those that change a claim which passes it, before or after."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache

from doxa.core import limits
from doxa.core.entity_names import entries, spellings
from doxa.core.errors import Code, DoxaError
from doxa.core.planner.status import Status
from doxa.core.properties import Ontology, Role
from doxa.core.text import check_name, fold, fold_predicate
from doxa.core.timeline.rivalry import Triple
from doxa.core.timeline.time_filters import ANYTIME
from doxa.queries.cypher_files import cypher
from doxa.queries.filters import ClaimFilter, context_keys, predicate_named
from doxa.queries.inference.inferred_claims import infer
from doxa.queries.log.commits import changed_matches
from doxa.queries.log.new_commits import ChangedClaim, NewCommit
from doxa.queries.questions.finder import Finder
from doxa.queries.snapshot import Snapshot
from doxa.queries.views import ClaimView, predicate_key

Topic = tuple[str, str]
"""A filter is filed under a few, and only the filters under a commit's topics are asked about it."""
_ANY: Topic = ("any", "")


class SubscriptionFilter:
    def __init__(self, where: ClaimFilter | None) -> None:
        """With no filter, it wants every commit."""
        self._where, self.topics = where, [_ANY]
        self._ends: list[frozenset[str] | None] = [None, None]
        if where:
            names = {"predicate": where.predicate, "subjectType": where.subject_type, "objectType": where.object_type}
            for field, name in names.items():
                if name is not None:
                    check_name(field, name)
            ends = {"subject": where.subject, "object": where.object}.items()
            self._ends = [
                None if name is None else frozenset(spellings(entries(check_name(end, name)))) for end, name in ends
            ]
            self._contexts = context_keys(where.context)
            self.topics = self._topics(where)

    def _topics(self, where: ClaimFilter) -> list[Topic]:
        if where.infer:
            return [("implied", fold_predicate(where.predicate)) if where.predicate else _ANY]
        if names := self._ends[0] or self._ends[1]:
            return [("end", name) for name in names]
        if self._contexts:
            return [("context", each) for each in self._contexts]
        if where.predicate:
            return [("predicate", fold_predicate(where.predicate))]
        return [("status", status.name) for status in where.statuses]

    def may_want(self, commit: NewCommit) -> bool:
        """What an erasure took can no longer be held to a filter, so everybody hears of it."""
        if not (where := self._where) or commit.event.erasure:
            return True
        if where.infer:
            return bool(commit.claims) and not topics_of(commit).isdisjoint(self.topics)
        return any(self._passes(where, each, commit.ontology) for each in commit.claims)

    def _passes(self, where: ClaimFilter, claim: ChangedClaim, ontology: Ontology) -> bool:
        if claim.status not in where.statuses or claim.negated != where.negated:
            return False
        own = ontology[claim.property]
        readings = [False, True] if own.symmetric or own.inverse else [False]
        if where.predicate:
            role = predicate_named(ontology, where.predicate).role
            if predicate_key(role.property) != predicate_key(claim.property):
                return False
            readings = readings if own.symmetric else [role.backwards]
        if self._contexts and claim.context not in self._contexts:
            return False
        return any(self._has_ends(claim.ends[::-1] if backwards else claim.ends) for backwards in readings)

    def _has_ends(self, ends: list[list[str]]) -> bool:
        """Whether this subject and object go by the names that the filter gives, where it gives any."""
        return all(not wanted or not wanted.isdisjoint(names) for wanted, names in zip(self._ends, ends, strict=True))

    def confirms(self, snapshot: Snapshot) -> bool:
        """For a commit that it may want. `may_want` knows only the ends, predicate, context and status.

        All else takes a query. One that is cut short counts as yes, since a message too many does less harm.
        """
        if not (where := self._where) or (where.plain and not (where.infer or where.typed)):
            return True
        found = snapshot.run(cypher("changed"), revisions=[snapshot.revision], first=limits.VISITED_CLAIMS, skip=0)
        changed = {id for row in found for id in row["ids"] or ()}
        if not where.plain:
            return len(changed) == limits.VISITED_CLAIMS or _changes_a_match(snapshot, changed, where)
        answers = []
        for revision in (snapshot.revision, snapshot.revision - 1):
            claims, truncated = infer(snapshot.rewound(revision, snapshot.now), where, ANYTIME)
            if truncated or len(changed) == limits.VISITED_CLAIMS or not changed.isdisjoint(_ids_with_premises(claims)):
                return True
            answers.append({(each.id, each.period) for each in claims})
        return answers[0] != answers[1]  # as when a denial cuts an inferred claim short


def _changes_a_match(snapshot: Snapshot, changed: set[str], where: ClaimFilter) -> bool:
    try:
        if not where.infer:
            return bool(changed_matches(snapshot, snapshot.revision - 1, changed, where, ANYTIME))
        finders = (Finder(snapshot.rewound(snapshot.revision - back, snapshot.now)) for back in (0, 1))
        found = [[view for match in each.matches(where, ANYTIME) if (view := match.reading.view)] for each in finders]
        if not changed.isdisjoint(_ids_with_premises([*found[0], *found[1]])):
            return True
        after, before = ({(each.id, each.period) for each in views} for views in found)
        return after != before  # as when a denial cuts an inferred claim short
    except DoxaError as error:
        if error.code is not Code.LIMIT_EXCEEDED:
            raise
        return True


def _ids_with_premises(claims: Iterable[ClaimView]) -> Iterator[str]:
    for claim in claims:
        yield claim.id
        yield from _ids_with_premises(claim.premises)


def topics_of(commit: NewCommit) -> set[Topic]:
    topics = {_ANY}
    for claim in commit.claims:
        topics.update(("end", name) for names in claim.ends for name in names)
        topics.update((("context", claim.context or ""), ("status", claim.status.name)))
    for property in {claim.property for claim in commit.claims}:
        topics |= _of_property(commit.ontology, property)
    return topics


def likely_topics(ontology: Ontology, triples: Collection[Triple], names: Iterable[str]) -> set[Topic]:
    """What a writer can tell without a query. It lacks aliases."""
    topics = {_ANY, *(("end", name) for name in names), *(("status", each.name) for each in Status)}
    topics.update(("context", fold(each.context or "")) for each in triples)
    return topics.union(*(_of_property(ontology, name) for name in {each.property for each in triples}))


@lru_cache(maxsize=4096)
def _of_property(ontology: Ontology, name: str) -> frozenset[Topic]:
    """Each spelling of it, and of all that can follow from it."""
    spellings, follows = _relatives(ontology)
    implied, waiting = set[str](), [name, *ontology.class_valued]
    while waiting:
        if (each := waiting.pop()) not in implied:
            implied.add(each)
            waiting += (*follows.get(each, ()), *(role.property for role in ontology.implied_by(Role(each))))
    kinds = (("predicate", [name]), ("implied", implied))
    return frozenset(
        (kind, spelling)
        for kind, names in kinds
        for each in names
        for spelling in spellings.get(each, [fold_predicate(each)])
    )


@lru_cache(maxsize=256)
def _relatives(ontology: Ontology) -> tuple[dict[str, list[str]], dict[str, list[str]]]:
    """For each property, its spellings, and the properties in whose chains it is."""
    spellings, follows = defaultdict(list), defaultdict(list)
    for spelling, predicate in ontology.spellings.items():
        spellings[predicate.role.property].append(spelling)
    for each in ontology.properties.values():
        for role in (role for chain in each.chains for role in chain):
            follows[role.property].append(each.name)
    for name in ontology.class_valued:  # any claim may give a class, and a class may give these
        follows[name] += (each.role.property for each in ontology.rules.giving)
    return spellings, follows
