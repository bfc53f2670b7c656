"""The tools that find things: recall, timeline and traverse."""

from typing import Literal

from pydantic import Field

from doxa.core import limits
from doxa.core.errors import Code, DoxaError, bad_input, shown
from doxa.core.time import rfc3339
from doxa.language.words import terms
from doxa.mcp.arguments import Arguments, Conditions, End, KnownAt, Many, Time, unless_today
from doxa.mcp.memory import Fields, Memory, given
from doxa.mcp.overview import EMPTY, overview
from doxa.mcp.safe_text import Vetted, clipped
from doxa.mcp.views import (
    ANY_CLAIM,
    ATTEMPT,
    CLAIM,
    LINE_CHARS,
    NOTE_CHARS,
    OBSERVATION,
    TRIPLE,
    attempt_view,
    claim_views,
    held_back,
    instant,
    mention,
    observation_view,
)

HITS = 50
ROWS = 200
HOPS = 6
_ATTEMPTS = _SUBJECTS = 3


class Valid(Arguments):
    """To save room in the listing, the server's instructions and `recall` describe these for all tools."""

    at: Time | None = None
    start: Time | None = Field(None, alias="from")
    until: End | None = None
    known_at: KnownAt = None

    def when(self) -> Fields | None:
        period = given(**{"from": self.start, "until": self.until})
        if self.at and period:
            raise bad_input(f"at {shown(self.at)} names an instant, and from and until a period. Give only one.")
        if self.at:
            return {"at": unless_today(self.at) or rfc3339(instant(self.known_at))}
        return {"during": period} if period else None


class Recall(Valid):
    at: Time | None = Field(None, description="What was true at this time.")
    start: Time | None = Field(None, alias="from", description="Or at some time in this period.")
    known_at: KnownAt = Field(None, description="As the memory stood at this time.")
    query: str | None = Field(None, description="A question, a task or a note's name.")
    paths: Many[str] | None = Field(None, description="Only about these files or folders.")
    conditions: Conditions | None = Field(None, description="A JSON object. Leaves out attempts under others.")
    agent: str | None = Field(None, description='Only what this agent wrote, or "me".')
    favour_agent: str | None = Field(None, description='Rank higher what this agent wrote, or "me".')
    include_cold: bool = Field(False, description="Also what is archived or faded.")
    read: bool = Field(True, description="Answer from text.")
    first: int = Field(8, ge=1, le=HITS)


class Timeline(Valid):
    subject: str | None = None
    predicate: str | None = None
    object: str | None = None
    first: int = Field(30, ge=1, le=ROWS)


class Traverse(Valid):
    entity: str
    to: str | None = Field(None, description="For the shortest paths to it.")
    predicates: Many[str] | None = Field(None, description="Follow only these.")
    direction: Literal["out", "in", "both"] = "both"
    max_hops: int = Field(0, ge=0, le=HOPS, description=f"Default: 2, or {HOPS} with `to`.")
    first: int = Field(30, ge=1, le=ROWS)


_RECALL = f"""
recall(query: $query, when: $when, where: $where, first: $first, favourAgent: $favour, includeCold: $cold,
       read: $read, trace: $trace) {{
    id notice degradedReason
    hits {{
        id stale span {{ start }} claim {{ {CLAIM} }} observation {{ {OBSERVATION} }} current {{ {TRIPLE} }}
        supersededBy {{ observationId text }} outdatedSpans {{ start end }}
    }}
    answer @include(if: $whole) {{ verdict basis text facts {{ {CLAIM} }} path {{ {CLAIM} }} }}
}}
attempts(task: $query, conditions: $conditions, agent: $agent, first: {_ATTEMPTS}) @include(if: $tried) {{
    worked {{ {ATTEMPT} }} failed {{ {ATTEMPT} }}
}}
note(name: $query) @include(if: $named) {{ observation {{ {OBSERVATION} }} }}"""
_RECALL_VARIABLES = """$query: String!, $when: When, $where: RecallFilter, $first: Int!, $favour: String,
    $conditions: JSON, $agent: String, $whole: Boolean!, $tried: Boolean!, $cold: Boolean!, $read: Boolean!,
    $trace: Boolean!, $named: Boolean!"""


async def recall(memory: Memory, asked: Recall) -> Fields:
    when, paths = asked.when(), memory.relative(asked.paths)
    if not (asked.query or paths):
        narrowing = list(given(agent=asked.agent, conditions=asked.conditions or None))
        if when:
            narrowing.append("A time")
        if narrowing:
            raise bad_input(f"{narrowing[0]} needs a query or paths. Give one, or use timeline.")
        return await overview(memory, asked.known_at)
    agent, favoured = await memory.agent_named(asked.agent), await memory.agent_named(asked.favour_agent)
    found = await memory.read(
        _RECALL_VARIABLES, _RECALL, asked.known_at, query=asked.query or " ".join(paths or ()), when=when,
        where=given(agent=agent, paths=paths, conditions=asked.conditions), first=asked.first, agent=agent,
        favour=favoured, conditions=asked.conditions,
        whole=not (agent or paths), tried=not (when or paths), cold=asked.include_cold, read=asked.read,
        named=not (when or agent or paths) and _may_be_name(asked.query),
        trace=not memory.is_personal,  # what is asked in a project is none of its business
    )  # fmt: skip
    if not found:
        return {"notice": EMPTY}
    recalled, attempts = found["recall"], found.get("attempts", {})
    tried = {each["id"] for group in attempts.values() for each in group}
    answer = recalled.get("answer") or {"verdict": None}
    # The answer can have what the hits lack: a denial, or the middle of a chain.
    claims = [*answer["path"], *answer["facts"]] if answer["verdict"] else []
    claims += [each["claim"] for each in recalled["hits"] if each["claim"]]
    if not (agent or paths):
        claims = [*await _denials(memory, asked, claims), *claims]
    later = {each["id"]: each["supersededBy"] for each in recalled["hits"]}
    texts = [_text_hit(each) for each in recalled["hits"] if each["observation"] and each["id"] not in tried]
    if note := found.get("note"):
        texts = [
            observation_view(note["observation"]),
            *(each for each in texts if each["id"] != note["observation"]["id"]),
        ]
    view = {
        "answer": clipped(answer["text"], NOTE_CHARS) if answer.get("basis") == "TEXT" else None,
        "claims": [
            each | {"inDoubt": _later_text(later.get(each["id"]))}
            for each in claim_views(claims, instant(asked.known_at))
        ],
        "observations": texts,
        **{outcome: list(map(attempt_view, group)) for outcome, group in attempts.items()},
    }
    degraded = recalled["degradedReason"] or ""
    return view | {
        "notice": None if any(view.values()) else Vetted("Nothing matches. Try other words, or no query."),
        "degradedReason": None if "DOXA_EMBEDDING_MODEL is none" in degraded else degraded,
        "recall": recalled["id"] if recalled["hits"] else None,
    }


def _may_be_name(query: str | None) -> bool:
    return bool(query and query.strip() and query.isprintable() and len(query) <= limits.NAME_CHARS)


async def _denials(memory: Memory, asked: Recall, claims: list[Fields]) -> list[Fields]:
    """Recall leaves them out. These deny of a hit's subject something that the question names."""
    if not (subjects := list(dict.fromkeys(each["subject"]["id"] for each in claims))[:_SUBJECTS]):
        return []
    filters = {f"where{at}": {"subject": id, "negated": True} for at, id in enumerate(subjects)}
    declared = "$when: When, " + ", ".join(f"${name}: ClaimFilter" for name in filters)
    selection = " ".join(
        f"{name}: claims(where: ${name}, when: $when, order: NEWEST_FIRST) {{ nodes {{ {CLAIM} }} }}"
        for name in filters
    )
    found = await memory.read(declared, selection, asked.known_at, when=asked.when(), **filters)
    named = set(terms(asked.query or ""))
    denials = (each for listed in found.values() for each in listed["nodes"])
    targets = ((each, each["object"]["name"] if each["object"] else str(each["value"])) for each in denials)
    return [each for each, target in targets if named.intersection(terms(target))][: asked.first]


def _text_hit(hit: Fields) -> Fields:
    view = observation_view(hit["observation"], (hit["span"] or {"start": 0})["start"])
    text = hit["observation"]["text"]
    outdated = (clipped(text[each["start"] : each["end"]], LINE_CHARS) for each in hit["outdatedSpans"][:3])
    return view | {
        "stale": hit["stale"] or None,
        "current": list(map(mention, hit["current"][:3])),
        "supersededBy": _later_text(hit["supersededBy"]),
        "noLongerTrue": None if hit["stale"] or hit["observation"]["quarantined"] else list(outdated),
    }


def _later_text(quotation: Fields | None) -> Fields | None:
    return quotation and {"id": Vetted(quotation["observationId"]), "says": clipped(quotation["text"], LINE_CHARS)}


_TIMELINE = "\n".join(
    f"{name}: claims(where: ${name}, when: $when, first: $first, order: NEWEST_FIRST)"
    f" {{ totalCount nodes {{ {ANY_CLAIM} }} }}"
    for name in ("said", "denied", "retracted")
)


async def timeline(memory: Memory, asked: Timeline) -> Fields:
    if not (where := given(subject=asked.subject, predicate=asked.predicate, object=asked.object)):
        raise bad_input("Give at least one of subject, predicate and object.")
    found = await memory.read(
        "$said: ClaimFilter, $denied: ClaimFilter, $retracted: ClaimFilter, $when: When, $first: Int!", _TIMELINE,
        asked.known_at, said=where, denied=where | {"negated": True}, retracted=where | {"status": ["DEPRECATED"]},
        when=asked.when() or {"anytime": True}, first=asked.first,
    )  # fmt: skip
    if not found:
        return {"notice": EMPTY}
    believed = [*found["said"]["nodes"], *found["denied"]["nodes"]]
    believed.sort(key=lambda each: (bool(each["validFrom"]), each["validFrom"] and instant(each["validFrom"])))
    believed = believed[-asked.first :]
    retracted = [each for each in reversed(found["retracted"]["nodes"]) if not held_back(each)]
    if not (believed or retracted):
        return await _nothing(memory, asked.known_at, asked.subject, asked.object)
    views = claim_views([*believed, *retracted], instant(asked.known_at))
    earlier = found["said"]["totalCount"] + found["denied"]["totalCount"] - len(believed)
    return {
        "notice": Vetted(f"{earlier:,} earlier claims are left out. Give until, or a predicate.") if earlier else None,
        "claims": views[: len(believed)],
        "neverTrue": views[len(believed) :],
    }


async def traverse(memory: Memory, asked: Traverse) -> Fields:
    step = given(predicates=asked.predicates or None, direction=asked.direction.upper())
    declared, paths = "$from: String!, $when: When, $first: Int!", f"{{ truncated paths {{ claims {{ {CLAIM} }} }} }}"
    if asked.to:
        declared += ", $to: String!, $predicates: [String!], $direction: Direction!, $hops: Int!"
        field = "shortestPaths(to: $to, predicates: $predicates, direction: $direction, maxHops: $hops,"
        variables = step | {"to": asked.to, "hops": asked.max_hops or HOPS}
    else:
        declared, field = declared + ", $step: Step!", "traverse(steps: [$step],"
        variables = {"step": step | {"maxHops": asked.max_hops or 2}}
    selection = f"walk: {field} from: $from, when: $when, first: $first) {paths}"
    try:
        variables |= {"from": asked.entity, "when": asked.when(), "first": asked.first}
        found = await memory.read(declared, selection, asked.known_at, **variables)
    except DoxaError as error:
        if error.code is not Code.NOT_FOUND:
            raise
        return await _nothing(memory, asked.known_at, asked.entity, asked.to)
    if not found:
        return {"notice": EMPTY}
    if not (walked := [each["claims"] for each in found["walk"]["paths"]]):
        return {"notice": Vetted("There is no such path. Try a larger maxHops, other predicates or another time.")}
    return {
        "claims": claim_views((claim for path in walked for claim in path), instant(asked.known_at)),
        "paths": [[Vetted(claim["id"]) for claim in path] for path in walked] if asked.to else None,
        "notice": Vetted("There is more. Give predicates, or a larger first.") if found["walk"]["truncated"] else None,
    }


async def _nothing(memory: Memory, known_at: str | None, *names: str | None) -> Fields:
    """Says which name is unknown, and what may have been meant."""
    selection = """entitiesNamed(name: $name, first: 1) { id }
        nearMatches(name: $name, first: 5) { nodes { b { id } } }"""
    for name in filter(None, names):
        found = await memory.read("$name: String!", selection, known_at, name=name)
        if found and not found["entitiesNamed"]:
            near = [await _believed_name(memory, each["b"]["id"], known_at) for each in found["nearMatches"]["nodes"]]
            notice = f"Nothing is called {shown(name)}. Use recall to search by words."
            return {"notice": notice, "similarNames": list(filter(None, near))}
    return {"notice": Vetted("No claim matches. Leave out the predicate or the time.")}


async def _believed_name(memory: Memory, entity: str, known_at: str | None) -> str | None:
    """None for an entity that only quarantined or retracted claims speak of."""
    selection = " ".join(
        f"{end}: claims(where: {{{end}: $id}}, when: {{anytime: true}}, first: 1) {{ nodes {{ {end} {{ name }} }} }}"
        for end in ("subject", "object")
    )
    found = await memory.read("$id: String!", selection, known_at, id=entity)
    return next((node[end]["name"] for end, claims in found.items() for node in claims["nodes"]), None)
