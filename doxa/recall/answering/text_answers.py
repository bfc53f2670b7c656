"""Reads the best turns against the question: which answers it, which are outdated, and whether a claim is in doubt."""

from collections.abc import Iterable

from doxa.core.entity_names import USER
from doxa.core.planner.status import Status
from doxa.core.proposals import pair_mark
from doxa.core.time import BEGINNING, Instant, Period
from doxa.language.answers.changes import tells_of_change
from doxa.language.answers.clauses import Standing
from doxa.language.answers.findings import SURE, Finding, finding_in
from doxa.language.answers.later_mentions import LaterMention, later_mentions, other_value_in
from doxa.language.answers.later_words import latest_against, latest_on_the_subject
from doxa.language.answers.questions import (
    AnswerForm,
    Aspect,
    Which,
    asks_for_the_latest,
    form_of,
    in_first_person,
)
from doxa.language.answers.resolution import Resolution, resolve
from doxa.language.answers.values import mentions, same_answer
from doxa.language.answers.windows import Passage, Window, worth_reading
from doxa.language.extraction.own_words import MACHINES
from doxa.language.time_mentions import without_times
from doxa.language.words import terms
from doxa.queries import claim_text
from doxa.queries.claims import details
from doxa.queries.views import ClaimView
from doxa.recall.announced import announced, cues_of
from doxa.recall.answering.chains import Chains
from doxa.recall.answering.readable_turns import TURNS, ReadableTurns
from doxa.recall.candidates import Candidate, Quotation
from doxa.recall.cypher_files import cypher
from doxa.recall.known_doubts import known_doubts
from doxa.recall.question import RecallFilter
from doxa.recall.ranking import place_above
from doxa.recall.reader import Reader
from doxa.recall.recalled import Doubt, Recalled, TextAnswer
from doxa.recall.staleness import outdated_statements

_QUESTION_CHARS = 300
_EVIDENCE = 100
_SURE_IN_DIALOGUE = 0.75
"""People who talk with each other speak much of the other. There, answers that are less sure were mostly wrong.

So they are not given, and mark nothing.
"""


def answering_claims(recalled: Recalled) -> list[ClaimView]:
    """The claim that answers the question, after those that lead to it. Empty if none does."""
    if recalled.path is None:
        recalled.path = Chains(recalled).best() if recalled.hits else []
    return list(recalled.path)


def read_turns(recalled: Recalled, reader: Reader, wait_seconds: float) -> None:
    """Sets the recall's `text_answer` and `doubt`, and marks and ranks the candidates to match."""
    question = recalled.pool.question
    if not (recalled.hits and recalled.pool.observations):
        return
    if question.only_period or len(question.request.text) > _QUESTION_CHARS:
        return
    if len(speakers := question.speakers - {USER, *MACHINES}) > 1:
        return  # nothing tells whose "I" is meant
    text = in_first_person(question.request.text, speakers or ([question.user_name] if question.user_name else []))
    form = form_of(text)
    if question.mention.period:
        text = without_times(text)  # the rules see to the time, and the model would look for its words
    turns = ReadableTurns(recalled.pool, text, speakers)
    if form and not (question.mention.unread and form.depends_on_time):
        _Reading(recalled, text, form, turns).run(reader, wait_seconds)
    is_settled = recalled.text_answer or recalled.path or any(each.stale for each in recalled.hits)
    if not (is_settled or speakers or question.mention.period) and asks_for_the_latest(text):
        _put_latest_first(recalled, turns)


def take_known_doubt(recalled: Recalled) -> None:
    """Consolidation may have found later text that this search has not. Filters might leave that text out."""
    question, snapshot = recalled.pool.question, recalled.pool.snapshot
    if recalled.doubt or recalled.text_answer or recalled.is_confirmed or not question.statistics.has_proposals:
        return
    if not question.about_now or question.mention.asks_when or question.request.where != RecallFilter():
        return
    known = known_doubts(snapshot, [each.claim for each in recalled.hits if each.claim], snapshot.now)
    path = answering_claims(recalled) if known else []
    if not recalled.path_match.equals:  # one doubtful item does not silence a list
        recalled.doubt = next((known[each.id] for each in path if each.id in known), None)


def _put_latest_first(recalled: Recalled, turns: ReadableTurns) -> None:
    """Where no answer was found, nothing is known to be outdated. The last word on the subject still comes first."""
    if texts := latest_on_the_subject(turns.windows([each for each in turns.best() if each in recalled.hits])):
        latest, *earlier = (recalled.pool.found[each.id] for each in texts)
        place_above(latest, earlier)


def _mentioning(findings: list[Finding], turns: list[Candidate]) -> list[Candidate]:
    """Later words may end an answer by naming it, with none of the question's words: "The Brass Owl has closed"."""
    sure = [each for each in findings if each.likelihood >= SURE]
    if not (latest := max(sure, key=lambda each: each.order, default=None)):
        return []
    own = set(terms(latest.text))
    later = (each for each in turns if each.turn and each.turn.observed_at > latest.said_at)
    return [each for each in later if each.best and not own.isdisjoint(each.best.terms)]


def _having(turns: list[Candidate], phrases: list[str]) -> list[Candidate]:
    """Those that have all the terms of one of the phrases, by what the search has read of them."""
    wanted = [own for each in phrases if (own := set(terms(each)))]
    return [each for each in turns if each.best and any(own.issubset(each.best.terms) for own in wanted)]


def _ends(finding: Finding, value: str) -> bool:
    is_over = finding.standing is Standing.FORMER or tells_of_change(finding.sentence, ending_only=True)
    return is_over and mentions(finding.sentence, value)


class _Reading:
    def __init__(self, recalled: Recalled, text: str, form: AnswerForm, turns: ReadableTurns) -> None:
        self._recalled, self._pool, self._question = recalled, recalled.pool, recalled.pool.question
        self._text, self._form, self._turns = text, form, turns

    def run(self, reader: Reader, wait_seconds: float) -> None:
        if not (turns := self._turns.best()):
            return
        has_claims = any(each.claim for each in self._recalled.hits)
        path = answering_claims(self._recalled) if has_claims else []
        if path and not self._could_be_outdated(path):
            return
        after = path[0].period.start if path else BEGINNING
        turns = [each for each in turns if each.turn and each.turn.observed_at > after]
        windows = self._turns.windows(turns)
        if path:
            cues, _ = cues_of(self._pool.snapshot.ontology, path[0])
            windows += self._turns.windows(_having(turns[TURNS:], [claim_text.target(path[0]), *cues]))
        evidence = details.evidence(self._pool.snapshot, path, _EVIDENCE, 0)[0] if path and windows else []
        findings = list[Finding]()
        if evidence:
            last_stated = max(each.observed_at for each in evidence)
            windows = [each for each in windows if each.source.observed_at > last_stated]
            findings += announced(self._pool.snapshot.ontology, path[0], last_stated, windows, self._form)
            changes = [each for each in windows if tells_of_change(each.text, ending_only=False)]
            findings += self._other_values(reader, later_mentions(changes, claim_text.target(path[0]), last_stated))
        if chosen := worth_reading(windows, self._text, self._form):
            reader.wait_for_model(wait_seconds)
            if (read := self._findings(reader, chosen)) is None:
                self._recalled.degraded.append(f"The hits were not read for an answer: {reader.trouble}.")
            findings += read or []
        if not path:
            windows += self._turns.windows(_mentioning(findings, turns[TURNS:]))
        resolution = resolve(findings, windows, self._form, self._period())
        may_be_outdated = resolution.answer is resolution.current or self._form.aspect is Aspect.LIST
        answer = resolution.answer if may_be_outdated else None
        if answer and (others := self._other_values(reader, later_mentions(windows, answer.text, answer.said_at))):
            findings += others
            resolution = resolve(findings, windows, self._form, self._period())
        if path:
            self._weigh_claim(path[0], evidence, resolution, findings)
        elif not self._is_unsure_in_dialogue(resolution):
            self._answer(resolution, windows)

    def _is_unsure_in_dialogue(self, resolution: Resolution) -> bool:
        names_a_speaker = self._question.speakers - {USER, *MACHINES}
        return bool(names_a_speaker) and resolution.confidence < _SURE_IN_DIALOGUE

    def _could_be_outdated(self, path: list[ClaimView]) -> bool:
        """Later text replaces only the one present value of a single claim."""
        replaces = self._form.aspect in (Aspect.STATE, Aspect.RUNNING_TOTAL) and self._form.which is Which.LATEST
        asks_for_object = path[0].ends()[0].id in self._question.entities
        return replaces and asks_for_object and len(path) == 1 and self._question.about_now and not path[0].negated

    def _findings(self, reader: Reader, passages: list[Passage]) -> list[Finding] | None:
        texts = [(each.text, [span for _, span in each.sentences]) for each in passages]
        if (read := reader.read(self._text, texts)) is None:
            return None
        found = (
            finding_in(window, (passage.start + span.start, passage.start + span.end), span.margin, self._form)
            for passage, spans in zip(passages, read, strict=True)
            for (window, _), span in zip(passage.sentences, spans, strict=True)
            if span
        )
        return self._with_ends_of_claims([each for each in found if each])

    def _other_values(self, reader: Reader, mentions: list[LaterMention]) -> list[Finding]:
        texts = [(each.blanked, [(0, len(each.blanked))]) for each in mentions]
        read = reader.read(self._text, texts) if mentions else None
        found = (
            other_value_in(mention, (span.start, span.end), span.margin, self._form)
            for mention, (span,) in zip(mentions, read or (), strict=False)
            if span
        )
        return [each for each in found if each]

    def _with_ends_of_claims(self, findings: list[Finding]) -> list[Finding]:
        """Words whose claim has ended count as past, and those whose claim was retracted count for nothing."""
        gone = outdated_statements(self._pool.snapshot, [self._pool.found[each.id] for each in findings])
        kept = []
        for finding in findings:
            own = [
                each.claim
                for each in gone.get(finding.id, ())
                if same_answer(finding.text, claim_text.target(each.claim))
                or (each.span and each.span[0] < finding.span[1] and finding.span[0] < each.span[1])
            ]
            if not own:
                kept.append(finding)
            elif all(claim.status is not Status.DEPRECATED for claim in own):
                kept.append(finding._replace(standing=Standing.FORMER))
        return kept

    def _period(self) -> Period | None:
        """The caller's own `when` has filtered the turns already. A state in a period that goes on is today's."""
        period, request = self._question.mention.period, self._question.request
        now: Instant = self._pool.snapshot.now if request.asked_at is None else request.asked_at
        if not period or request.when or (self._form.aspect is not Aspect.EVENT and period.end > now):
            return None
        return period

    def _quotation(self, finding: Finding) -> Quotation:
        quotation = Quotation(self._turns.views[finding.id], finding.span, finding.sentence_span)
        self._recalled.quoted[finding.id] = quotation
        return quotation

    def _answer(self, resolution: Resolution, windows: list[Window]) -> None:
        answer, current = resolution.answer, resolution.current
        if answer:
            replaced = [each for each in resolution.outdated if each.order < answer.order]
            self._recalled.text_answer = TextAnswer(
                self._quotation(answer),
                resolution.confidence,
                earlier=[self._quotation(each) for each in replaced if not same_answer(each.text, answer.text)],
                later=self._quotation(current) if current and current is not answer else None,
            )
        if current:
            outdated = {each.id: each.sentence_span for each in resolution.outdated}
            outdated = resolution.repeats_in(windows) | outdated
            for id, sentence in outdated.items():
                self._pool.found[id].outdated_spans.append(sentence)
            self._supersede((self._pool.found[id] for id in outdated), current)
        if current and resolution.last_word and self._question.about_now:
            self._raise(self._pool.found[resolution.last_word.id], [self._pool.found[current.id]])

    def _is_one_taste_of_many(self, claim: ClaimView) -> bool:
        ontology = self._pool.snapshot.ontology
        return ontology[claim.property].preference and not (claim.context or ontology.is_single_valued(claim.predicate))

    def _weigh_claim(
        self, claim: ClaimView, evidence: list[details.EvidenceView], resolution: Resolution, findings: list[Finding]
    ) -> None:
        """The findings are all later than the claim."""
        value = claim_text.target(claim)
        if self._is_one_taste_of_many(claim):  # coming to like one more thing ends no liking
            resolution, findings = Resolution(), [each for each in findings if _ends(each, value)]
        if resolution.current and same_answer(resolution.current.text, value):
            if resolution.answer:
                self._recalled.is_confirmed = True
                return
            resolution = Resolution()
        if not (against := resolution.current or latest_against(value, findings)):
            return
        if self._pool.snapshot.run(cypher("rejected_doubt"), mark=pair_mark(claim.id, against.id)):
            return
        self._answer(resolution, [])
        self._recalled.doubt = Doubt(claim, self._quotation(against), resolution.confidence or against.likelihood)
        for each in evidence:
            if each.span and (stated := self._pool.found.get(each.observation or "")):
                stated.outdated_spans.append((each.span[0], each.span[1]))
        ids = {claim.id, *(each.observation for each in evidence)}
        self._supersede((each for id, each in self._pool.found.items() if id in ids), against)

    def _supersede(self, outdated: Iterable[Candidate], current: Finding) -> None:
        newer, quotation = self._pool.found[current.id], self._quotation(current)
        older = [each for each in outdated if each is not newer]
        for each in older:
            each.superseded_by = quotation
        if older and self._question.about_now:
            self._raise(newer, older)

    def _raise(self, newer: Candidate, older: list[Candidate]) -> None:
        place_above(newer, [each for each in older if each is not newer])
        if newer not in self._recalled.hits:
            self._recalled.hits.append(newer)
