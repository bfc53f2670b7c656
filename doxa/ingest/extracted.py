"""Admits the claims that an extractor found. One that fails a check is left out, and costs its observation nothing."""

from collections.abc import Iterable

from doxa.core.errors import Code, DoxaError
from doxa.core.statements import Route
from doxa.core.text import digest, fold, fold_predicate, value_key
from doxa.ingest.admission import Admission, Draft, Setting
from doxa.ingest.inputs import ClaimInput
from doxa.ingest.records import Key
from doxa.ingest.write import Write


def extracted_drafts(space: str, observation: str, claims: Iterable[ClaimInput], source: str) -> list[Draft]:
    """A key has the rank of a period among the triple's, as dates turn on the clock. Extracting again adds nothing."""
    drafts, periods = [], dict[str, dict[object, int]]()
    for claim in claims:
        target = [fold(claim.object)] if claim.object else value_key("" if claim.value is None else claim.value)
        said = fold(claim.subject), fold_predicate(claim.predicate), target, claim.context and fold(claim.context)
        content = digest(*said, claim.negated, claim.start is None, claim.end is None)
        ranks = periods.setdefault(content, {})
        rank = ranks.setdefault((claim.start, claim.end), len(ranks))
        drafts.append(Draft(claim, source, Key(digest(space, "extracted", observation, content, rank), content)))
    return drafts


def admit_extracted(
    write: Write, admission: Admission, drafts: Iterable[Draft], setting: Setting, extractor: str
) -> list[str]:
    """Gives the ids of the statements. `setting` is that of their observation."""
    statements = []
    for draft in drafts:
        try:
            found = setting._replace(span=draft.claim.span, route=Route(extractor))
            statements.append(admission.seen(draft) or admission.propose(draft, found))
        except DoxaError as error:
            if error.code is Code.FORBIDDEN:
                raise
            write.warn(f"A claim that was extracted from {setting.observation} is left out. {error.message}")
    return statements
