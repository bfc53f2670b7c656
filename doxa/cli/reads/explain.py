"""`doxa explain`: a claim's lineage as a tree."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from doxa.cli.common import home_option, json_option, server, space_option
from doxa.cli.output import brief, print_json, say
from doxa.core.errors import not_found, shown

_QUERY = """query($space: String!, $claim: ID!, $revision: Int, $first: Int!) {
  space(name: $space, revision: $revision) { explain(claim: $claim) {
    claim { ...brief tension evidenceCount conflictCount conflicts(first: $first) { claim { ...brief } } }
    belief { base support rebuttal merit rivalry strength }
    evidence(first: $first) { id source epistemicType quote ending quarantineReason revision }
    sources(first: $first) { source { name trust untrusted } evidenceCount odds }
    supporters(first: $first) { ...edge }
    rebutters(first: $first) { ...edge }
    supersedes(first: $first) { ...brief }
    supersededBy { ...brief }
    corrects { ...brief }
    correctedBy { ...brief }
    changes(first: $first) {
      status statusChanged cause reason claim { strength validFrom validUntil }
      commit { revision recordedAt operation author reason }
    }
    rules { rule required actual met }
    comments(first: $first) { id text author }
  } }
}
fragment brief on Claim { id summary status strength }
fragment edge on Influence {
  id weight contribution circular author reason claim { ...brief } observation { id source text }
}"""
_QUOTED_CHARS = 200

Node = tuple[str, list["Node"]]
Fields = dict[str, Any]


@click.command()
@click.argument("claim")
@click.option("--revision", type=int, metavar="N", help="As it stood at this revision.")
@click.option("--first", default=50, show_default=True, metavar="N", help="The most items in each branch.")
@space_option
@json_option
@home_option
def explain(claim: str, revision: int | None, first: int, space: str, as_json: bool, home: Path | None) -> None:
    """Show why the claim with this id is believed as it is."""
    with server(home) as connection:
        found = connection.ask(_QUERY, space=space, claim=claim, revision=revision, first=first)["explain"]
    if not found:
        raise not_found(f"There is no claim {shown(claim)} in space {shown(space)}. Check the id and --space.")
    if as_json:
        print_json(found)
        return
    say(f"{brief(found['claim'])}, tension {found['claim']['tension']:.2f}")
    for line in _lines(_branches(found, first)):
        say(line)


def _branches(found: Fields, first: int) -> list[Node]:
    scores = (
        "base {base:.2f}, support +{support:.2f}, rebuttal -{rebuttal:.2f}: merit {merit:.2f}; rivals -{rivalry:.2f}"
    )
    rivals = [each["claim"] for each in found["claim"]["conflicts"]]
    listed: dict[str, list[Node]] = {
        "Evidence": [(_evidence(each), []) for each in found["evidence"]],
        "Sources": [(_source(each), []) for each in found["sources"]],
        "Supported by": [_edge(each, "+") for each in found["supporters"]],
        "Rebutted by": [_edge(each, "-") for each in found["rebutters"]],
        "Rivals": [(brief(each), []) for each in rivals],
        "Supersedes": [(brief(each), []) for each in found["supersedes"]],
        "Changes": [_change(each) for each in found["changes"]],
        "Comments": [(f"{each['author']}: {each['text']} [{each['id']}]", []) for each in found["comments"]],
    }
    cut: list[Node] = [("(--first shows more, if there are any)", [])]
    single = {"Superseded by": "supersededBy", "Corrects": "corrects", "Corrected by": "correctedBy"}
    return [
        (f"Strength: {scores.format(**found['belief'])}", []),
        *((f"{title}: {brief(found[key])}", []) for title, key in single.items() if found[key]),
        *((title, nodes + cut * (len(nodes) == first)) for title, nodes in listed.items() if nodes),
        ("Rules of canonization", [(_rule(each), []) for each in found["rules"]]),
    ]


def _quoted(text: str) -> str:
    return f'"{text[:_QUOTED_CHARS]}{"..." * (len(text) > _QUOTED_CHARS)}"'


def _evidence(each: Fields) -> str:
    notes = [each["epistemicType"].lower(), f"revision {each['revision']}"]
    notes += ["an ending"] * each["ending"]
    notes += [f"in quarantine: {each['quarantineReason']}"] if each["quarantineReason"] else []
    return (
        f"{each['source']} ({', '.join(notes)}){': ' + _quoted(each['quote']) if each['quote'] else ''} [{each['id']}]"
    )


def _source(each: Fields) -> str:
    source, count = each["source"], each["evidenceCount"]
    said = "once" if count == 1 else f"{count} times"
    return f"{source['name']}: trust {source['trust']:.2f}{', untrusted' * source['untrusted']}, said it {said}"


def _edge(edge: Fields, sign: str) -> Node:
    seen = edge["observation"]
    by = f"{seen['source']}: {_quoted(seen['text'])} [{seen['id']}]" if seen else brief(edge["claim"])
    made = f"weight {edge['weight']:g}{', on a cycle' * edge['circular']}, by {edge['author']}"
    return f"{sign}{edge['contribution']:.2f} {by}", [(f"{made}{_because(edge)} [{edge['id']}]", [])]


def _change(change: Fields) -> Node:
    commit, claim = change["commit"], change["claim"]
    period = "..".join((claim[end] or "").removesuffix("T00:00:00Z") for end in ("validFrom", "validUntil"))
    made = f"{commit['operation']} by {commit['author']} at {commit['recordedAt']}{_because(commit)}"
    state = f"revision {commit['revision']}: {change['status']}, strength {claim['strength']:.2f}, {period}"
    return state.removesuffix(", .."), [(change["reason"], []), (made, [])]


def _because(fields: Fields) -> str:
    return f": {_quoted(fields['reason'])}" if fields["reason"] else ""


def _rule(check: Fields) -> str:
    required, actual = (
        ", ".join(each) if isinstance(each, list) else str(each).lower() if isinstance(each, bool) else each
        for each in (check["required"], check["actual"])
    )
    return f"{'met' if check['met'] else 'NOT MET'}: {check['rule']}, required {required}, actual {actual}"


def _lines(nodes: list[Node], indent: str = "") -> Iterator[str]:
    for number, (text, children) in enumerate(nodes, 1):
        last = number == len(nodes)
        yield f"{indent}{'└─' if last else '├─'} {text}"
        yield from _lines(children, indent + ("   " if last else "│  "))
