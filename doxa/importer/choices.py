"""The error with which an import stops to let the user choose. It has the choices both in words and as data."""

import shlex
from collections.abc import Sequence
from typing import NamedTuple

from doxa.core.errors import DoxaError, conflict
from doxa.importer.options import flag_of, parameter_of


class Choice(NamedTuple):
    option: str
    """Under its name in `Options`."""
    meaning: str
    texts: Sequence[str] = ()
    """What to give it. Empty for a flag."""
    placeholder: str | None = None
    """In place of the texts, where only the user knows them."""

    def words(self) -> str:
        flag = flag_of(self.option)
        return (
            " ".join(f"{flag} {shlex.quote(each)}" for each in self.texts) or f"{flag} {self.placeholder or ''}".strip()
        )

    def as_json(self) -> dict[str, object]:
        values = list(self.texts) or ([] if self.placeholder else ["true"])
        return {"parameter": parameter_of(self.option), "values": values, "meaning": self.meaning}


def must_choose(reason: str, problem: str, choices: Sequence[Choice], note: str = "", **details: object) -> DoxaError:
    width = max(len(each.words()) for each in choices)
    listed = (f"  {each.words():{width}}  {each.meaning}" for each in choices)
    error = conflict("\n".join([problem, "Nothing was stored. Add one of these:", *listed, note]).rstrip())
    listed_choices = [each.as_json() for each in choices]
    error.details = {"reason": reason, "summary": problem.rstrip(), "choices": listed_choices, "note": note, **details}
    return error
