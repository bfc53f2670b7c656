"""Answers from text alone: three sets of LongMemEval, fictional sequels to its sessions, and fictional chats."""

import argparse
import json
import re
import sys
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import fmean, median
from typing import Any, NamedTuple

from benchmarks.harness import Doxa, Results, read_json_lines, running_doxa
from benchmarks.recall import parsed
from doxa.language.answers.values import numbers_in
from doxa.language.words import terms

RECALL = """query($s: String!, $q: String!, $at: Time, $read: Boolean!) { space(name: $s) {
  recall(query: $q, askedAt: $at, read: $read, trace: false) {
    degradedReason answer { verdict text confidence quotation { text } } hits { stale observation { key } } } } }"""
RECORD = """mutation($s: String!, $o: [ObservationInput!], $extract: Boolean!) {
  record(space: $s, observations: $o, extract: $extract) { revision } }"""
SETS = ("updates", "additions", "single-facts")
_LABELS = Path(__file__).parent / "labels"
_SESSIONS_IN_A_SPACE = 7
_CHATS = {1: slice(4), 2: slice(4, None), None: slice(None)}
"""By half. The first four have shaped the rules, and so belong to half 1."""
_DATE = "%Y/%m/%d (%a) %H:%M"
_FIRST_SENTENCE = re.compile(r"(.*?)(?<!\bDr)(?<!\bSt)\.(?: |$)")


class Case(NamedTuple):
    kind: str
    space: str
    question: str
    asked_at: str
    answers: list[str]
    current: set[str]
    outdated: set[str]
    """With `current`, the keys of the turns that bear on the answer."""


class Outcome(NamedTuple):
    case: Case
    answer: str | None
    confidence: float
    ranked: list[str]
    stale: set[str]

    @property
    def right(self) -> bool:
        return self.answer is not None and any(agrees(self.answer, each) for each in self.case.answers)

    @property
    def wrong(self) -> bool:
        return self.answer is not None and not self.right

    @property
    def later_first(self) -> bool:
        gold = [key for key in self.ranked if key in self.case.current | self.case.outdated]
        return bool(gold) and gold[0] in self.case.current


def agrees(answer: str, gold: str) -> bool:
    """The same numbers if both have any. Otherwise the words of one are all in the other."""
    if (given := numbers_in(answer)) and (wanted := numbers_in(gold)):
        return given == wanted[: len(given)] or wanted == given[: len(wanted)]
    own, others = set(terms(answer)), set(terms(gold))
    return bool(own) and (own <= others or others <= own)


def load_longmemeval(doxa: Doxa, folder: Path, half: slice) -> Iterator[Case]:
    """A space for each question. For an update, the gold turns of its last session are current."""
    for path in sorted(folder.glob("*.json"))[half]:
        case, space = json.loads(path.read_text(encoding="utf-8")), f"{folder.name} {path.stem}"
        turns, gold = [], {}
        for n, session in enumerate(case["sessions"]):
            for m, turn in enumerate(session["turns"]):
                said = {"text": turn["content"], "speaker": turn["role"], "observedAt": parsed(session["date"], _DATE)}
                if turn["content"].strip():
                    turns.append(said | {"key": f"{n}.{m}", "session": str(n)})
                if turn.get("has_answer"):
                    gold[f"{n}.{m}"] = said["observedAt"], n
        doxa.ask(RECORD, s=space, o=turns, extract=True)
        outdated = {key for key, when in gold.items() if folder.name == "updates" and when < max(gold.values())}
        asked_at = parsed(case["asked"], _DATE)
        yield Case(folder.name, space, case["question"], asked_at, [str(case["answer"])], {*gold} - outdated, outdated)


def chat_turns(chat: dict[str, Any]) -> list[dict[str, Any]]:
    return [
        {
            "text": each["text"],
            "speaker": "user",
            "observedAt": each["date"],
            "session": each["date"][:10],
            "key": str(n),
        }
        for n, each in enumerate(chat["turns"])
    ]


def load_chat(doxa: Doxa, path: Path) -> Iterator[Case]:
    chat = json.loads(path.read_text(encoding="utf-8"))
    doxa.ask(RECORD, s=path.stem, o=chat_turns(chat), extract=True)
    for each in chat["questions"]:
        current, outdated = (set(map(str, each[name])) for name in ("current", "outdated"))
        kind = f"chat, {each['kind']}"
        yield Case(kind, path.stem, each["question"], chat["asked"], each["answers"], current, outdated)


def load_sequels(doxa: Doxa, path: Path, folder: Path) -> Iterator[Case]:
    """Each label asks about a turn of a LongMemEval session, and may add a later session. Several share a space."""
    labels = read_json_lines(path)
    sessions = sorted({(each["file"], each["session"]) for each in labels})
    spaces = len(sessions) // _SESSIONS_IN_A_SPACE
    for number in range(spaces):
        space, turns, cases = f"{path.stem} {number}", list[dict[str, str]](), list[Case]()
        for n, (file, session) in enumerate(sessions[number::spaces]):
            said = json.loads((folder / f"{file}.json").read_text(encoding="utf-8"))["haystack_sessions"][session]
            turns += session_turns(str(n), f"2023-05-{n + 1:02}", [(each["role"], each["content"]) for each in said])
            for each in (each for each in labels if (each["file"], each["session"]) == (file, session)):
                turns += session_turns(f"{n}+", f"2023-09-{n + 1:02}", [("user", text) for text in each["later"]])
                first, later = {f"{n}.{each['turn']}"}, {f"{n}+.0"}
                current = {"single": first, "adds": first | later, "unanswered": set()}.get(each["kind"], later)
                outdated = first if each["kind"] == "changed" else set()
                kind = f"sequels, {each['kind']}"
                cases.append(Case(kind, space, each["question"], "2023-10-01", each["answers"], current, outdated))
        doxa.ask(RECORD, s=space, o=turns, extract=True)
        yield from cases


def session_turns(session: str, day: str, said: Sequence[tuple[str, str]]) -> list[dict[str, str]]:
    return [
        {"text": text, "speaker": speaker, "observedAt": day, "session": session, "key": f"{session}.{m}"}
        for m, (speaker, text) in enumerate(said)
        if text.strip()
    ]


def recall(doxa: Doxa, case: Case, read: bool = True) -> Any:
    return doxa.ask(RECALL, s=case.space, q=case.question, at=case.asked_at, read=read)["recall"]


def answer_alone(answer: dict[str, Any]) -> str | None:
    if not (answer["verdict"] and answer["confidence"]):
        return None
    first = _FIRST_SENTENCE.match(answer["text"])
    return answer["quotation"]["text"] if answer["quotation"] else first and first[1]


def outcome_of(doxa: Doxa, case: Case) -> Outcome:
    found = recall(doxa, case)
    if found["degradedReason"]:
        raise RuntimeError(found["degradedReason"])
    answer, hits = found["answer"], [each for each in found["hits"] if each["observation"]]
    keys = [each["observation"]["key"] for each in hits]
    stale = {key for key, each in zip(keys, hits, strict=True) if each["stale"]}
    return Outcome(case, answer_alone(answer), answer["confidence"], keys, stale)


def counts_of(outcomes: Sequence[Outcome]) -> Counter[str]:
    counts = Counter[str]()
    for each in outcomes:
        counts.update(questions=1, right=each.right, wrong=each.wrong)
        counts["a true turn marked"] += bool(each.stale & each.case.current)
        if each.case.outdated and each.case.current:
            counts.update({"with both turns": 1, "later first": each.later_first})
            counts["outdated marked"] += bool(each.stale & each.case.outdated)
    return counts


def check_targets(results: Results, by_kind: dict[str, Counter[str]]) -> None:
    for kind, what, of, least, most in (
        ("updates", "later first", "with both turns", 80, 100),
        ("updates", "outdated marked", "with both turns", 60, 100),
        ("updates", "a true turn marked", "questions", 0, 5),
        ("updates", "right", "questions", 55, 100),
        ("updates", "wrong", "questions", 0, 18),
        ("additions", "a true turn marked", "questions", 0, 20),
        ("additions", "wrong", "questions", 0, 20),
        ("single-facts", "right", "questions", 60, 100),
        ("single-facts", "wrong", "questions", 0, 10),
    ):
        count, total = by_kind[kind][what], by_kind[kind][of]
        results.check(f"{kind}, {what}", f"{count} of {total}", least * total <= 100 * count <= most * total)


def report_calibration(outcomes: Sequence[Outcome]) -> None:
    for low, high in ((0, 0.5), (0.5, 0.75), (0.75, 1.01)):
        if own := [each for each in outcomes if each.answer and low <= each.confidence < high]:
            mean, right = fmean(each.confidence for each in own), sum(each.right for each in own)
            print(f"Confidence from {low}, {mean:.2f} on average: {right} of {len(own)} are right")


def check_cost(results: Results, doxa: Doxa, cases: Sequence[Case]) -> None:
    """Each question is asked both ways in turn."""
    seconds: dict[bool, list[float]] = {True: [], False: []}
    for case in cases:
        for read in seconds:
            start = time.perf_counter()
            recall(doxa, case, read)
            seconds[read].append(time.perf_counter() - start)
    reading, plain = median(seconds[True]), median(seconds[False])
    figure = f"{1000 * reading:.0f} ms against {1000 * plain:.0f} ms, {reading / plain:.1f} times"
    results.check("A recall that reads", figure, reading <= 5 * plain)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="the folder with the data sets")
    parser.add_argument("--home", type=Path, help="keep the store here, so that a second run embeds nothing")
    parser.add_argument(
        "--half", type=int, choices=(1, 2), help="every other question and file of sequels, and some chats"
    )
    arguments, results = parser.parse_args(), Results()
    half = slice(arguments.half - 1, None, 2) if arguments.half else slice(None)
    with running_doxa(arguments.home) as doxa:
        cases = [case for name in SETS for case in load_longmemeval(doxa, arguments.data / name, half)]
        for path in sorted(_LABELS.glob("chat-*.json"))[_CHATS[arguments.half]]:
            cases += load_chat(doxa, path)
        for path in sorted(_LABELS.glob("sequels-*.jsonl"))[half]:
            cases += load_sequels(doxa, path, arguments.data / "longmemeval")
        doxa.wait_until_embedded()
        while "loading" in (recall(doxa, cases[0])["degradedReason"] or ""):
            time.sleep(1)
        outcomes = [outcome_of(doxa, each) for each in cases]
        kinds = dict.fromkeys(each.kind for each in cases)
        by_kind = {kind: counts_of([each for each in outcomes if each.case.kind == kind]) for kind in kinds}
        for kind, counts in by_kind.items():
            print(f"{kind}: {dict(counts)}")
        report_calibration(outcomes)
        check_targets(results, by_kind)
        check_cost(results, doxa, [each.case for each in outcomes if each.answer and each.case.kind in SETS])
    sys.exit(bool(results.missed))


if __name__ == "__main__":
    main()
