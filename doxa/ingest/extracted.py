"""Admits the claims that an extractor found. One that fails a check is left out, and costs its observation nothing."""

import re
from collections.abc import Iterable
from copy import copy
from typing import Any

from doxa.core.errors import Code, DoxaError
from doxa.core.extraction.lexicon import plain
from doxa.core.statements import Route
from doxa.core.text import digest, fold, fold_predicate, value_key
from doxa.core.time import Time
from doxa.core.when import at
from doxa.ingest.admission import Admission, Draft, Setting
from doxa.ingest.inputs import ClaimInput
from doxa.ingest.lexicon import regions
from doxa.ingest.records import Key
from doxa.ingest.write import Write
from doxa.queries.claims import Search
from doxa.queries.filters import ClaimFilter

_PLAIN = "subject predicate object value context confidence negated quote".split()


def extracted_drafts(space: str, observation: str, claims: Iterable[ClaimInput], source: str) -> list[Draft]:
    """A key has the rank of a period among the triple's, as dates turn on the clock. Extracting again adds nothing."""
    drafts, periods = [], dict[str, dict[object, int]]()
    for claim in claims:
        target = [fold(claim.object)] if claim.object else value_key(claim.value)
        said = fold(claim.subject), fold_predicate(claim.predicate), target, claim.context and fold(claim.context)
        content = digest(*said, claim.negated, claim.start is None, claim.end is None)
        ranks = periods.setdefault(content, {})
        rank = ranks.setdefault((claim.start, claim.end), len(ranks))
        drafts.append(Draft(claim, source, Key(digest(space, "extracted", observation, content, rank), content)))
    return drafts


def claim_as_json(claim: ClaimInput) -> dict[str, Any]:
    """For a proposal. Unlike a row of an import, it keeps the span, and its times as instants."""
    return {name: getattr(claim, name) for name in (*_PLAIN, "start", "end", "span")}


def claim_from_json(row: dict[str, Any]) -> ClaimInput:
    start, end = (None if (at := row[name]) is None else Time.exactly(at) for name in ("start", "end"))
    claim = ClaimInput(valid_from=start, valid_until=end, **{name: row[name] for name in _PLAIN})
    claim.span = row["span"][0], row["span"][1]
    return claim


class Extracting:
    def __init__(self, write: Write, admission: Admission, extractor: str) -> None:
        self._write, self._admission, self._route = write, admission, Route(extractor)
        self._held: dict[tuple[str, str, str | None], str] = {}
        """The latest object of each subject, predicate and context that has one at a time."""

    def admit(self, drafts: Iterable[Draft], setting: Setting) -> list[str]:
        """Gives the ids of the statements. `setting` is that of their observation."""
        statements, admission = [], self._admission
        for draft in drafts:
            try:
                found = setting._replace(span=draft.claim.span, route=self._route)
                if known := admission.seen(draft):
                    statements.append(known)
                elif meant := self._in_full(draft, setting):
                    statements.append(admission.propose(meant, found))
            except DoxaError as error:
                if error.code is Code.FORBIDDEN:
                    raise
                self._write.warn(f"A claim that was extracted from {setting.observation} is left out. {error.message}")
        return statements

    def _in_full(self, draft: Draft, setting: Setting) -> Draft | None:
        """Whoever lives in "Gion, Kyoto" and says "Kyoto" has not moved. If they say "Japan", that is no news."""
        write, claim = self._write, copy(draft.claim)
        known = write.ontology.predicate(claim.predicate)
        if not (claim.object and known and known.role in write.ontology.single_valued):
            return draft
        line = fold(claim.subject), known.name, claim.context and fold(claim.context)
        if line not in self._held and write.entities.stored(claim.subject):
            where = ClaimFilter(claim.subject, claim.predicate, context=claim.context)
            for each in Search(write.before, where, at(setting.observed_at)).find(1, newest_first=True):
                self._held[line] = other.name if (other := each.ends()[1]) else ""
        held, ends = self._held.setdefault(line, ""), claim.negated or claim.end is not None
        said, parts = _parts(claim.object), _parts(held)
        wider = held and said.isdisjoint(parts) and any(said <= regions().get(each, set()) for each in parts)
        if wider and not ends:
            return None
        if wider or said < parts:
            write.entities.another(write.before, held, None, held)
            claim.object = held
        elif not ends:
            self._held[line] = claim.object
        return draft._replace(claim=claim)


def _parts(name: str) -> set[str]:
    return set(re.split(", | in ", plain(name)))
