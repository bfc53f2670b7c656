"""Conversations that arrive over time, with questions and feedback along the way.

Every other question is put during the year and gets feedback. The rest are put once, at its end, and are scored.
"""

import json
import random
import sys
from collections import defaultdict
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

from benchmarks.recall import locomo_evidence, locomo_turns
from benchmarks.still_true import agrees, answer_alone, chat_turns
from benchmarks.year.burden import burden
from benchmarks.year.findings import Finding, findings
from benchmarks.year.overviews import overview_scores
from benchmarks.year.scores import Scores, Story
from benchmarks.year.simulation import Life

RECORD = (
    "mutation($s: String!, $o: [ObservationInput!]) { record(space: $s, observations: $o, extract: true) { revision } }"
)
ASK = "query($s: String!, $q: String!) { space(name: $s) { recall(query: $q) { id hits { id observation { key } } } } }"
FEEDBACK = """mutation($s: String!, $about: ID!, $helpful: Boolean!, $recall: ID) {
  feedback(space: $s, about: $about, helpful: $helpful, recall: $recall) { revision } }"""
SCORED = """query($s: String!, $q: String!) { space(name: $s) { recall(query: $q, trace: false) {
  degradedReason answer { verdict text confidence quotation { text } } prompt { tokens }
  hits { observation { key } } } } }"""
ASKED_FOR_EACH_TURN, WRONG_FEEDBACK = 0.3, 0.15
LABELS = Path(__file__).parents[1] / "labels"


class Question(NamedTuple):
    text: str
    answers: list[str]
    """Empty if the conversation does not answer it."""
    gold: set[str]
    """The keys of the turns that answer it in the end."""
    earlier: frozenset[str] = frozenset()
    """The keys of those that answered it before."""


def conversations(data: Path) -> Iterator[Story]:
    for case in json.loads((data / "locomo" / "conversations.json").read_text(encoding="utf-8")):
        questions = [
            Question(each["question"], [str(each["answer"])] if "answer" in each else [], gold)
            for each in case["qa"]
            if (gold := locomo_evidence(each))
        ]
        yield Story("LoCoMo", case["sample_id"], partial(play, locomo_turns(case, True), questions))
    for path in sorted(LABELS.glob("chat-[1-4].json")):
        chat = json.loads(path.read_text(encoding="utf-8"))
        questions = [
            Question(
                each["question"], each["answers"], set(map(str, each["current"])), frozenset(map(str, each["outdated"]))
            )
            for each in chat["questions"]
        ]
        yield Story("chats", path.stem, partial(play_chat, path.stem, chat_turns(chat), questions))


def said_at(turn: dict[str, Any]) -> datetime:
    return datetime.fromisoformat(turn["observedAt"]).replace(tzinfo=UTC)


def play(turns: list[dict[str, Any]], questions: list[Question], life: Life) -> Scores:
    live_through(life, turns, questions[::2])
    scores: Scores = defaultdict(list)
    for question in questions[1::2]:
        for measure, value in scores_of(life, question).items():
            scores[measure].append(value)
    for finding in findings(life):
        print(f"  {finding}", file=sys.stderr)  # to be labelled
        if finding.step == "CONTRADICTIONS" and any(each.earlier for each in questions):
            scores["rebuttals confirmed %"].append(100 * any(confirms(each, finding) for each in questions))
    return dict(scores) | burden(life, len(turns))


def play_chat(name: str, turns: list[dict[str, Any]], questions: list[Question], life: Life) -> Scores:
    return play(turns, questions, life) | overview_scores(life, name)


def confirms(question: Question, rebuttal: Finding) -> bool:
    """Whether its labels show the claim's turn to be outdated, and the rebutting turn to be a later answer.

    They cannot confirm an ending with no successor, nor a change that no question asks about.
    """
    return rebuttal.by in question.gold | question.earlier and bool(
        question.earlier & (rebuttal.stated.keys() - {rebuttal.by})
    )


def live_through(life: Life, turns: list[dict[str, Any]], questions: list[Question]) -> None:
    """Turns arrive a week at a time. A few of the questions are put far more often than the rest."""
    chance, arrived, owed = random.Random(1), list[str](), 0.0
    popularity = dict(zip(chance.sample(range(len(questions)), len(questions)), range(5, 10_000), strict=False))
    for _, own in groupby(sorted(turns, key=said_at), lambda each: said_at(each).isocalendar()[:2]):
        week = list(own)
        life.wait_until(said_at(week[-1]))
        life.ask(RECORD, o=week)
        life.catch_up()
        arrived += (each["key"] for each in week)
        known = {n: gold for n, each in enumerate(questions) if (gold := answering(each, arrived))}
        count, owed = divmod(owed + ASKED_FOR_EACH_TURN * len(week), 1)
        for n in chance.choices(list(known), [1 / popularity[n] for n in known], k=int(count)) if known else ():
            ask_with_feedback(life, questions[n].text, known[n], chance.random() < WRONG_FEEDBACK)
    life.wait_until(max(map(said_at, turns)) + timedelta(days=7))


def answering(question: Question, arrived: list[str]) -> set[str]:
    """The turns that answer it so far."""
    return question.gold.intersection(arrived) or set([key for key in arrived if key in question.earlier][-1:])


def ask_with_feedback(life: Life, question: str, gold: set[str], mistaken: bool) -> None:
    """The caller praises the first turn that answers, or else faults the first. A mistaken one does the reverse."""
    found = life.ask(ASK, q=question)["recall"]
    turns = [each for each in found["hits"] if each["observation"]]
    helpful = [each for each in turns if each["observation"]["key"] in gold]
    if turns:
        life.ask(FEEDBACK, about=(helpful or turns)[0]["id"], helpful=bool(helpful) != mistaken, recall=found["id"])


def scores_of(life: Life, question: Question) -> dict[str, float]:
    found = life.ask(SCORED, q=question.text)["recall"]
    if found["degradedReason"]:
        raise RuntimeError(found["degradedReason"])
    answer = answer_alone(found["answer"])
    right = answer is not None and any(agrees(answer, each) for each in question.answers)
    scores = {"tokens": found["prompt"]["tokens"]}
    if not question.text.startswith("When"):  # a date can be written in too many ways for `agrees`
        scores |= {"right %": 100 * right, "wrong %": 100 * (answer is not None and not right)}
    keys = {each["observation"]["key"] for each in found["hits"] if each["observation"]}
    return scores | ({"found %": 100 * len(question.gold & keys) / len(question.gold)} if question.gold else {})
