"""What a year's runs released or proposed to rebut, with the words that each change rests on."""

from collections.abc import Iterator
from typing import NamedTuple

from benchmarks.year.simulation import Life

ITEMS = "query($s: String!) { space(name: $s) { runs(first: 10000) { items { step fate summary about } } } }"
EVIDENCE = """query($s: String!, $id: ID!) { space(name: $s) {
  claim(id: $id) { evidence { quote observation { key } } } } }"""
KEYS = "query($s: String!) { space(name: $s) { observations(first: 10000) { nodes { id key } } } }"
_STEPS = ("RELEASE", "CONTRADICTIONS", "DOUBTS")


class Finding(NamedTuple):
    step: str
    summary: str
    """That of a rebuttal quotes the later text."""
    stated: dict[str, str]
    """The claim's quotes, by the key of their turn."""
    by: str | None
    """The key of the turn that rebuts it."""

    def __str__(self) -> str:
        return f"{self.step}: {self.summary}" + "".join(f"\n    {key}: {quote}" for key, quote in self.stated.items())


def findings(life: Life) -> Iterator[Finding]:
    keys = {each["id"]: each["key"] for each in life.ask(KEYS)["observations"]["nodes"]}
    for run in reversed(life.ask(ITEMS)["runs"]):
        for item in run["items"]:
            if item["step"] in _STEPS and item["fate"] != "DROPPED":
                claim = life.ask(EVIDENCE, id=next(id for id in item["about"] if id not in keys))["claim"]
                stated = {each["observation"]["key"]: each["quote"] for each in claim["evidence"]}
                by = next((keys[id] for id in item["about"] if id in keys), None)
                yield Finding(item["step"], item["summary"], stated, by)
