"""What a message says, sentence by sentence."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from doxa.core.properties import Property
from doxa.core.text import Value
from doxa.core.time import Instant
from doxa.language.extraction import clauses
from doxa.language.extraction.aspect import Aspect, aspect_of
from doxa.language.extraction.clauses import ClauseEnd, ClauseStart
from doxa.language.extraction.corrections import corrected, opens_with_correction
from doxa.language.extraction.dates import Timing
from doxa.language.extraction.introductions import tie_of
from doxa.language.extraction.lexicon import Lexicon
from doxa.language.extraction.matcher import BudgetSpent, Match, Matcher, StepBudget
from doxa.language.extraction.own_words import own_sentences, without_quotations
from doxa.language.extraction.phrasebook import Phrasebook, Rule
from doxa.language.extraction.slots import INSTITUTIONS, LINKS, Sentence
from doxa.language.extraction.templates import Slot, Words
from doxa.language.extraction.tokens import Token, tokens_in, words_in
from doxa.language.sentences import Span
from doxa.language.time_mentions import tells_time

FINDINGS = 1_000
_ARTICLES = (("a",), ("an",), ("the",))
_CORRECTED_WORDS = 100
_STEPS, _STEPS_PER_CHAR = 5_000, 3


class Finding(NamedTuple):
    property: Property
    backwards: bool
    subject: str | None
    """None for the speaker."""
    target: Value
    is_value: bool
    context: str | None
    aspect: Aspect
    timing: Timing
    span: Span
    due: Instant | None = None
    """For a plan, when its date is over."""
    tie: str | None = None
    """What the text last said that its subject is to someone, which tells two of one name apart."""


def findings_in(text: str, now: Instant | None, book: Phrasebook, lexicon: Lexicon) -> list[Finding]:
    """In the order in which they are said. `now` is when, if that is known."""
    own, budget = without_quotations(text), StepBudget(_STEPS + _STEPS_PER_CHAR * len(text))
    spans = own_sentences(own)
    found: dict[object, Finding] = {}
    with suppress(BudgetSpent):
        for number, tokens in as_meant(own, spans, lexicon):
            span = spans[number]
            if not (rules := book.rules_for((each.word for each in tokens), budget)):
                continue
            sentence = Sentence(text, tokens, now, lexicon, book.lists)
            for each in _Reader(sentence, budget).findings(rules):
                if each.aspect is Aspect.UNDER_WAY and _looks_ahead(own, spans[max(number - 1, 0) : number + 2], span):
                    continue
                if (
                    each.aspect in (Aspect.BEGAN, Aspect.ENDED)
                    and each.property.functional
                    and _pending(own, spans, number)
                ):
                    continue
                found.setdefault(_identity(each), each)
            if len(found) >= FINDINGS:
                break
    return list(_with_ties(sorted(found.values(), key=lambda each: each.span[0])[:FINDINGS]))


def _with_ties(findings: list[Finding]) -> Iterator[Finding]:
    ties: dict[Value | None, list[tuple[int, str]]] = defaultdict(list)
    for each in findings:
        if tie := tie_of(each.property.name):
            ties[each.target].append((each.span[0], tie))
    for each in findings:
        own = ties.get(each.subject, [])
        said = [tie for start, tie in own if start < each.span[1]] or [tie for _, tie in own[:1]]
        yield each._replace(tie=said[-1]) if said else each


def as_meant(text: str, spans: list[Span], lexicon: Lexicon) -> Iterator[tuple[int, list[Token]]]:
    """The words of each sentence, after its number. One that corrects the sentence before it becomes part of that."""
    held, number = list[Token](), 0
    for at, span in enumerate(spans):
        tokens = tokens_in(text, *span)
        is_next = 0 < len(held) <= _CORRECTED_WORDS and not text[spans[at - 1][1] : span[0]].strip()
        if is_next and opens_with_correction(tokens):
            stop = [] if held[-1].word in ".!" else [Token(".", "", span[0], span[0])]
            both = [*held, *stop, *tokens]
            if len(meant := corrected(both, lexicon)) < len(held) + len(stop) + len(corrected(tokens, lexicon)):
                held = meant
                continue
        if held:
            yield number, held
        held, number = corrected(tokens, lexicon), at
    if held:
        yield number, held


def _identity(finding: Finding) -> object:
    """Equal for findings that say the same, wherever in the text they stand."""
    triple = finding.subject, finding.property.name, finding.backwards, str(finding.target).lower()
    return triple, finding.context, finding.aspect, finding.timing


def _pending(text: str, spans: list[Span], at: int) -> bool:
    return any(clauses.PENDING.within(words_in(text[slice(*span)])) for span in spans[at : at + 2])


def _looks_ahead(text: str, spans: list[Span], own: Span) -> bool:
    if clauses.UNSETTLED.within(words_in(text[slice(*own)])):
        return True
    return any(tells_time(said := text[slice(*span)]) or clauses.FUTURE.within(words_in(said)) for span in spans)


class _Parse(NamedTuple):
    """What one phrasing makes of a sentence, up to the word at `end`."""

    end: int
    findings: list[Finding]


class _Reader:
    def __init__(self, sentence: Sentence, budget: StepBudget) -> None:
        self._sentence, self._words, self._budget = sentence, sentence.words, budget
        self._asserted = clauses.asserted(sentence.words)
        self._hedged = clauses.hedged(sentence.words)
        openings = clauses.openings(sentence.words, self._asserted, sentence.now)
        self._opened = {at: each for at, each in openings.items() if at not in self._hedged}
        self._matcher = Matcher(sentence, self._opened, budget)

    def findings(self, rules: list[Rule]) -> Iterator[Finding]:
        """Of the phrasings of one property that start at one word, the one that reaches furthest counts."""
        best: dict[tuple[str, int], _Parse] = {}
        for rule in rules:
            for start in range(self._asserted) if rule.template.open_start else self._opened:
                if read := self._read(rule, start):
                    key = rule.property.name, start
                    best[key] = max(best.get(key, read), read, key=lambda each: each.end)
        for parse in best.values():
            yield from parse.findings

    def _read(self, rule: Rule, start: int) -> _Parse | None:
        timing, quoted, _ = self._opened.get(start) or ClauseStart(Timing(), start, False)
        for match in self._matcher.matches(rule.template, start):
            if rule.phrasing.says == "nothing":
                return _Parse(len(self._words) + 1, [])  # it outreaches every other phrasing
            self._budget.spend(len(self._words) // 4)
            if rule.template.open_start and start in self._hedged:
                return None
            if rule.template.open_end:
                others, closing = list[Value](), ClauseEnd(match.end, Timing(), False, False)
            elif listed := self._listed(rule, match, timing):
                others, closing = listed
            else:
                continue
            if others and rule.property.functional and not rule.phrasing.backwards:
                return None
            aspect = aspect_of(rule, match, closing)
            if aspect is Aspect.BEGAN and clauses.undone(self._words, closing.end, self._sentence.now):
                return None
            if aspect:
                return _Parse(match.end, list(self._found(rule, match, others, aspect, quoted, closing)))
        return None

    def _listed(self, rule: Rule, match: Match, timing: Timing) -> tuple[list[Value], ClauseEnd] | None:
        """The further items of a list such as "cats, dogs and horses", and what follows the last."""
        if self._splits_a_name(match):
            return None
        words, now, last = self._words, self._sentence.now, rule.template.parts[-1]
        closing = clauses.closing(words, match.end, now, timing)
        at, items = match.end, list[Value]()
        articles = {choice for each in rule.template.parts[-3:] if isinstance(each, Words) for choice in each.choices}
        narrowed = not LINKS.isdisjoint(str(match.filled[-1][1]).split())
        while isinstance(last, Slot) and last.role in ("object", "value") and at < len(words):
            start = at + 1 if words[at] == "," else at
            final = words[start : start + 1] == ("and",)
            if final:
                start += 1
            if start > at and words[start : start + 1] in _ARTICLES and words[start : start + 1] in articles:
                start += 1
            fillers = (each for kind in last.kinds for each in self._sentence.fillers(kind, start))
            if start == at or not (item := next(fillers, None)):
                break
            if narrowed and not words[start].endswith("ing"):
                if final:
                    return None  # "a fusion of rock and jazz" is one thing
                break
            at = item.end
            items.append(item.value)
            if final:
                if whole := clauses.closing(words, at, now, timing):
                    return items, whole
                break
        return ([], closing) if closing else None

    def _splits_a_name(self, match: Match) -> bool:
        """As at the "and" of "the Victoria and Albert Museum"."""
        words, at = self._words, match.end
        if words[at : at + 1] != ("and",) or not self._sentence.tokens[at - 1].text[0].isupper():
            return False
        before = at - len(words_in(str(match.filled[-1][1]))) - 1
        rest = self._sentence.fillers("name", at + 1)
        return bool(rest) and (words[before] == "the" or words[rest[0].end - 1] in INSTITUTIONS)

    def _found(
        self, rule: Rule, match: Match, others: list[Value], aspect: Aspect, start: int, closing: ClauseEnd
    ) -> Iterator[Finding]:
        filled, tokens = dict(match.filled), self._sentence.tokens
        subject, context = filled["subject"], filled.get("context")
        targets = [(each, aspect) for each in (filled.get("object", filled.get("value")), *others)]
        if aspect in (Aspect.HOLDS, Aspect.BEGAN, Aspect.UNDER_WAY):
            targets.insert(0, (filled.get("former"), Aspect.ENDED))
        quoted = tokens[start : closing.end]  # a correction may have changed their order
        for target, own in targets:
            if target is not None:
                yield Finding(
                    rule.property,
                    rule.phrasing.backwards,
                    None if subject is None else str(subject),
                    target,
                    "value" in filled,
                    None if context is None else str(context),
                    own,
                    closing.timing,
                    (min(each.start for each in quoted), max(each.end for each in quoted)),
                    self._sentence.due.get(context),
                )
