"""What a model is given for a text: the prefix that it was trained with, and pieces that fit its length."""

import re
from collections.abc import Callable, Mapping
from typing import NamedTuple

from doxa.language.words import passages

_E5 = re.compile(r"(?<![a-z0-9])e5[-_](?:small|base|large|mistral-7b)([-_]instruct)?", re.IGNORECASE)
_E5_INSTRUCTION = "Instruct: Given a question, retrieve passages that answer the question\nQuery: "


class Prefixes(NamedTuple):
    question: str
    passage: str


def prefixes(name: str, prompts: Mapping[str, str]) -> Prefixes:
    """`prompts` are those in the model's own settings. The e5 models name theirs only on their model cards."""
    own = Prefixes(
        prompts.get("query", ""),
        # encode_document stops at "document", which the library adds, empty, to a model that has only "passage".
        prompts.get("document") or prompts.get("passage") or prompts.get("corpus") or "",
    )
    if any(own) or not (e5 := _E5.search(name)):
        return own
    return Prefixes(_E5_INSTRUCTION, "") if e5[1] else Prefixes("query: ", "passage: ")


def pieces(text: str, fits: Callable[[str], bool]) -> list[str]:
    """All of the text, in order. One that does not fit is cut near its middle, between sentences if it can be."""
    if len(text) < 2 or fits(text):
        return [text]
    spans = passages(text, most=len(text) * 2 // 3)
    return [piece for start, end in spans for piece in pieces(text[start:end], fits)]
