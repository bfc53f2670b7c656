"""The sentences that tell of a change to a claim, in the words that the ontology lists for its property."""

from collections.abc import Iterator, Sequence

from doxa.core.properties import Ontology
from doxa.core.text import fold_predicate
from doxa.core.time import Instant
from doxa.ingest.extraction.lexicon import english
from doxa.language.answers.announcements import LEAVES_A_POST, LEAVES_ANYONE, announcements
from doxa.language.answers.findings import Finding
from doxa.language.answers.questions import AnswerForm
from doxa.language.answers.windows import Window
from doxa.language.extraction.tokens import Phrases
from doxa.queries import claim_text
from doxa.queries.views import ClaimView


def cues_of(ontology: Ontology, claim: ClaimView) -> list[tuple[str, ...]]:
    """The words that announce a successor, and those that announce an end."""
    return [ontology.word_lists.get(fold_predicate(claim.predicate + kind), ()) for kind in ("Change", "End")]


def cue_phrases(ontology: Ontology, claim: ClaimView) -> list[Phrases]:
    """The two lists of `cues_of`, ready to be found in a sentence."""
    return [Phrases("|".join(each)) for each in cues_of(ontology, claim)]


def announced(
    ontology: Ontology, claim: ClaimView, stated_at: Instant, windows: Sequence[Window], form: AnswerForm
) -> Iterator[Finding]:
    """`stated_at` is when the claim was last stated."""
    changes, ends = cue_phrases(ontology, claim)
    property = ontology[claim.property]
    leaves = LEAVES_ANYONE if property.symmetric or property.timeless else LEAVES_A_POST
    value = claim_text.target(claim)
    return announcements(windows, value, stated_at, changes, form, english().has_place, ends, leaves)
