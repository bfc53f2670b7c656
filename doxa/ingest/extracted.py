"""Admits the claims that an extractor found. One that fails a check is left out, and costs its observation nothing."""

from collections.abc import Iterable

from doxa.core.errors import Code, DoxaError
from doxa.core.statements import Route
from doxa.ingest.admission import Admission, Draft, Setting
from doxa.ingest.write import Write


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
