"""`doxa recall`."""

from pathlib import Path

import click

from doxa.cli.common import server, space_options, text_argument
from doxa.cli.output import print_json, say, tell

_QUERY = """query($space: String!, $query: String!, $first: Int!, $when: When, $rerank: Boolean!, $budget: Int!,
  $cold: Boolean!, $read: Boolean!, $revision: Int, $knownAt: Time) {
  space(name: $space, revision: $revision, knownAt: $knownAt) {
    recall(query: $query, first: $first, when: $when, rerank: $rerank, includeCold: $cold, read: $read) {
      id notice degradedReason answer { text verdict confidence } prompt(maxTokens: $budget) { text }
      hits { id kind score summary stale current { summary } supersededBy { observationId text } }
    }
  }
}"""


@click.command()
@click.argument("question")
@click.option("--first", default=10, show_default=True, metavar="N", help="The most hits.")
@click.option("--at", metavar="TIME", help="What held then, instead of now.")
@click.option("--revision", type=int, metavar="N", help="As known at this revision.")
@click.option("--known-at", metavar="TIME", help="As known at this system time.")
@click.option("--rerank", is_flag=True, help="Have a cross-encoder read the best hits too.")
@click.option("--no-read", is_flag=True, help="Have no model read the hits, so that only claims can answer.")
@click.option("--include-cold", "cold", is_flag=True, help="Also search what is archived, and all that has faded.")
@click.option("--prompt", "budget", type=int, metavar="TOKENS", help="Print a block for a prompt instead.")
@space_options
def recall(
    question: str,
    first: int,
    at: str | None,
    revision: int | None,
    known_at: str | None,
    rerank: bool,
    no_read: bool,
    cold: bool,
    budget: int | None,
    space: str,
    as_json: bool,
    home: Path | None,
) -> None:
    """Find what is relevant to QUESTION and still true. It may be - for standard input."""
    given = {"query": text_argument(question), "first": first, "when": None if at is None else {"at": at}}
    given |= {"revision": revision, "knownAt": known_at, "read": not no_read}
    with server(home) as connection:
        found = connection.ask(_QUERY, space=space, rerank=rerank, cold=cold, budget=budget or 0, **given)["recall"]
    if as_json:
        print_json(found)
        return
    for note in filter(None, (found["degradedReason"], found["notice"])):
        tell(note)
    if budget is not None:
        for line in found["prompt"]["text"].splitlines():
            say(line)
        return
    if (answer := found["answer"])["verdict"]:
        say(f"{answer['text']} ({answer['verdict']}, confidence {answer['confidence']:.2f})")
        say("")
    for hit in found["hits"]:
        stale = "(stale) " if hit["stale"] else ""
        say(f"{hit['score']:.2f}  {stale}{hit['summary']}  [{hit['id']}]")
        for claim in hit["current"]:
            say(f"      now: {claim['summary']}")
        if later := hit["supersededBy"]:
            say(f"      now: {later['text']}  [{later['observationId']}]")
