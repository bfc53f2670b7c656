"""The time that extraction takes as texts grow, with plain and with hostile texts and phrasings. It needs no server."""

import sys
import time

from benchmarks.harness import Results
from doxa.core.limits import TEXT_CHARS
from doxa.ingest.extraction.by_rules import extracted_claims
from doxa.language.extraction.templates import PHRASINGS
from doxa.ontology.compiler import compile_ontology
from doxa.ontology.documents import Document

TEXTS = {
    "chat": "Thanks, that helps a lot. I moved to Lisbon last March, and I love surfing. What should we try next? ",
    "one word": "a",
    "one sentence": "I live in Oslo and ",
    "long sentences": "I like jazz, and live in Oslo, and " * 28 + "so on. ",
    "long lists": "I like " + "jazz, " * 160 + "no. ",
    "commas": "I like, " + "x," * 490 + ". ",
    "names": "My friend " + "Ada, " * 190 + "moved. ",
    "dates": "I moved " + "in 2019 " * 120 + ". ",
    "quotes": "'a \u2018b ",
    "marks": ".!? \n",
    "spaces": " ",
    "requests": "write this, " * 80 + ". ",
}
HOSTILE_TEXT = "I like " + "red " * 200 + "wine. "


def hostile_ontology() -> Document:
    """As many phrasings as may be, each of which fits in very many ways until its last slot."""
    template = "... {subject} likes " + "[red] {thing|topic|text} " * 8 + "{value:money}"
    lines = (f'<urn:example:p{n}> <urn:doxa:says> "{template}" .' for n in range(PHRASINGS - 500))
    return Document("hostile", "\n".join(lines))


def main() -> None:
    results, builtin, started = Results(), compile_ontology([]), time.process_time()
    extracted_claims("I live in Oslo.", None, 0, builtin)
    print(f"The first call, which loads the words and places: {time.process_time() - started:.1f} s")
    cases = [(name, piece, builtin) for name, piece in TEXTS.items()]
    cases.append(("hostile phrasings", HOSTILE_TEXT, hostile := compile_ontology([hostile_ontology()])))
    extracted_claims("I live in Oslo.", None, 0, hostile)
    for name, piece, ontology in cases:
        seconds = []
        for size in (TEXT_CHARS // 10, TEXT_CHARS):
            text, started = (piece * (size // len(piece) + 1))[:size], time.process_time()
            extracted_claims(text, None, 1_700_000_000_000_000, ontology)
            seconds.append(time.process_time() - started)
        figure = f"{seconds[0]:.2f} s for 100,000 characters, {seconds[1]:.2f} s for 1,000,000"
        results.check(name, figure, seconds[1] < 15 * seconds[0] + 0.1)
    sys.exit(results.missed)


if __name__ == "__main__":
    main()
