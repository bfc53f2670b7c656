"""Recall on LoCoMo and LongMemEval, with baselines, an ablation by signal, and what the relevance floor costs."""

import argparse
import json
import re
import sys
from collections.abc import Sequence
from datetime import UTC, datetime
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

from benchmarks.harness import Doxa, Results, running_doxa
from doxa.recall.signal_weights import PROFILES, RecallProfile

RECALL = """query($s: String!, $q: String!, $first: Int!, $w: [SignalWeight!], $rerank: Boolean! = false,
  $floor: Boolean! = true, $trace: Boolean! = false, $at: Time) { space(name: $s) {
  recall(query: $q, first: $first, weights: $w, rerank: $rerank, floor: $floor, trace: $trace, askedAt: $at) {
    degradedReason hits { observation { key session } } } } }"""
RECORD = "mutation($s: String!, $o: [ObservationInput!]) { record(space: $s, observations: $o) { revision } }"
SIGNALS = [each.name for each in PROFILES[RecallProfile.BALANCED]]
ABLATED = ("MEANING", "KEYWORDS", "CONTEXT", "GRAPH", "SESSION", "NAMED", "TIME", "SUBSTANCE", "REPETITION")
# Written by a model, to have nothing to do with LoCoMo's conversations.
UNRELATED = [
    "What is the boiling point of tungsten?",
    "How do I rotate a Kubernetes secret?",
    "Who signed the Treaty of Westphalia?",
    "What is the derivative of the hyperbolic tangent?",
    "Which enzyme unwinds DNA?",
    "How deep is the Mariana Trench?",
    "What torque should the cylinder head bolts get?",
    "When is the quarterly VAT return due?",
    "What is the capital of Mongolia?",
    "How does TCP congestion control work?",
    "Which planet has the shortest day?",
    "What is the melting point of solder?",
    "How are index funds taxed?",
    "What causes a stack overflow?",
    "Who composed the Goldberg Variations?",
    "How do I bleed a radiator?",
    "What is the half-life of carbon-14?",
    "Which Roman emperor built the Pantheon?",
    "How many volts does a Tesla coil make?",
    "asdf qwerty",
]


class Question(NamedTuple):
    space: str
    text: str
    gold: set[str]
    asked_at: str | None = None


def locomo_turns(case: dict[str, Any], captions: bool) -> list[dict[str, Any]]:
    """An observation for each turn, dated as its session is."""
    talk = case["conversation"]
    return [
        {
            "text": turn["text"]
            + (f" [shares {turn['blip_caption']}]" if captions and turn.get("blip_caption") else ""),
            "key": turn["dia_id"],
            "speaker": turn["speaker"],
            "session": name,
            "observedAt": parsed(talk[f"{name}_date_time"], "%I:%M %p on %d %B, %Y"),
        }
        for name in talk
        if re.fullmatch(r"session_\d+", name)
        for turn in talk[name]
    ]


def locomo_evidence(question: dict[str, Any]) -> set[str]:
    return {f"D{int(a)}:{int(b)}" for a, b in re.findall(r"D:?(\d+):(\d+)", " ".join(question["evidence"]))}


def load_locomo(doxa: Doxa, data: Path, captions: bool) -> list[Question]:
    """A space for each conversation."""
    questions = []
    for case in json.loads((data / "locomo" / "conversations.json").read_text(encoding="utf-8")):
        space = case["sample_id"] + " without captions" * (not captions)
        doxa.ask(RECORD, s=space, o=locomo_turns(case, captions))
        for each in case["qa"]:
            if gold := locomo_evidence(each):
                questions.append(Question(space, each["question"], gold))
    return questions


def load_longmemeval(doxa: Doxa, data: Path) -> list[Question]:
    """A space for each question. Sessions go by their number, since their ids give the answer away."""
    questions, form = [], "%Y/%m/%d (%a) %H:%M"
    for path in sorted((data / "longmemeval").glob("*.json")):
        case = json.loads(path.read_text(encoding="utf-8"))
        turns = [
            {
                "text": turn["content"],
                "key": f"{n}.{m}",
                "speaker": turn["role"],
                "session": str(n),
                "observedAt": parsed(date, form),
            }
            for n, (date, session) in enumerate(zip(case["haystack_dates"], case["haystack_sessions"], strict=True))
            for m, turn in enumerate(session)
            if turn["content"].strip()
        ]
        doxa.ask(RECORD, s=path.stem, o=turns)
        gold = {str(n) for n, id in enumerate(case["haystack_session_ids"]) if id in case["answer_session_ids"]}
        questions.append(Question(path.stem, case["question"], gold, parsed(case["question_date"], form)))
    return questions


def parsed(text: str, form: str) -> str:
    return datetime.strptime(text, form).replace(tzinfo=UTC).isoformat()


def hits(doxa: Doxa, question: Question, first: int, **options: Any) -> list[dict[str, str]]:
    found = doxa.ask(RECALL, s=question.space, q=question.text, first=first, at=question.asked_at, **options)["recall"]
    if found["degradedReason"]:
        raise RuntimeError(found["degradedReason"])
    return [each["observation"] for each in found["hits"]]


def locomo(doxa: Doxa, questions: Sequence[Question], **options: Any) -> list[float]:
    """The mean share of a question's gold turns among the first 10, 5 and 1 hits."""
    found = [(each.gold, [hit["key"] for hit in hits(doxa, each, 10, **options)]) for each in questions]
    return [100 * fmean(len(gold & set(keys[:k])) / len(gold) for gold, keys in found) for k in (10, 5, 1)]


def longmemeval(doxa: Doxa, questions: Sequence[Question], first: int = 100, **options: Any) -> float:
    """The share of questions with all their gold sessions among the first 5 sessions that the hits come from."""

    def right(question: Question) -> bool:
        sessions = dict.fromkeys(hit["session"] for hit in hits(doxa, question, first, **options))
        return question.gold <= set(list(sessions)[:5])

    return 100 * fmean(map(right, questions))


def measure(doxa: Doxa, short: list[Question], long: list[Question], name: str, **options: Any) -> tuple[float, float]:
    turns, sessions = locomo(doxa, short, **options), longmemeval(doxa, long, **options)
    shares = ", ".join(f"{each:.1f}" for each in turns)
    print(f"{name}: LoCoMo at 10, 5 and 1: {shares}; LongMemEval {sessions:.1f}", flush=True)
    return turns[0], sessions


def floor(doxa: Doxa, short: list[Question], long: list[Question]) -> None:
    spaces = sorted({each.space for each in short})
    for name, asked in {
        "unrelated": [Question(space, text, set()) for space in spaces for text in UNRELATED],
        "LongMemEval's, put to LoCoMo's spaces": [each._replace(space=space) for space in spaces for each in long],
        "LongMemEval's own": long,
    }.items():
        refused = sum(not hits(doxa, each, 1) for each in asked)
        print(f"No hits for {refused} of {len(asked)} questions: {name}", flush=True)


def variants() -> dict[str, dict[str, Any]]:
    def without(names: Sequence[str]) -> list[dict[str, object]]:
        return [{"signal": name, "weight": 0} for name in names]

    kept = {
        "meaning alone": ["MEANING"],
        "keywords alone": ["KEYWORDS"],
        "meaning and keywords": ["MEANING", "KEYWORDS"],
    }
    return {
        **{
            name: {"w": without([each for each in SIGNALS if each not in own]), "floor": False}
            for name, own in kept.items()
        },
        **{f"without {name}": {"w": without([name])} for name in ABLATED},
        "without the floor": {"floor": False},
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="the folder with the data sets")
    parser.add_argument("--home", type=Path, help="keep the store here, so that a second run embeds nothing")
    parser.add_argument("--no-captions", action="store_true", help="leave out the captions of LoCoMo's pictures")
    arguments, results = parser.parse_args(), Results()
    with running_doxa(arguments.home) as doxa:
        short, long = (
            load_locomo(doxa, arguments.data, not arguments.no_captions),
            load_longmemeval(doxa, arguments.data),
        )
        doxa.wait_until_embedded()
        print(f"LoCoMo: {len(short)} questions. LongMemEval: {len(long)}.")
        turns, sessions = measure(doxa, short, long, "default")
        results.check("LoCoMo", f"{turns:.1f}%", turns >= 80)
        results.check(
            "LongMemEval", f"{sessions:.1f}% ({longmemeval(doxa, long, 10):.1f}% from 10 hits)", sessions >= 90
        )
        floor(doxa, short, long)
        turns, _ = measure(doxa, short, long, "reranked", rerank=True)
        results.check("LoCoMo, reranked", f"{turns:.1f}%", turns >= 83)
        for name, options in variants().items():
            measure(doxa, short, long, name, **options)
    sys.exit(bool(results.missed))


if __name__ == "__main__":
    main()
