"""Reads all that a vault needs through GraphQL, from one revision."""

from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Any

from doxa.core.errors import Code, DoxaError
from doxa.core.limits import at_most
from doxa.core.time import parse_time, to_datetime
from doxa.export.vault import limits
from doxa.export.vault.contents import Claim, Contents, Entity, Evidence, Period, ReviewItem, Rival, Snapshot, Version
from doxa.home.connection import ServerConnection
from doxa.language.screening.flags import HOSTILE, flags_of

Row = dict[str, Any]

_PAGE = 5000
_START = """query($space: String!, $revision: Int, $knownAt: Time) {
  space(name: $space, revision: $revision, knownAt: $knownAt) {
    name revision commits(first: 1) { recordedAt hash } } }"""
_CLAIMS = f"""query($space: String!, $revision: Int!, $negated: Boolean!, $first: Int!, $after: String) {{
  space(name: $space, revision: $revision) {{
    claims(when: {{anytime: true}}, first: $first, after: $after, where: {{
      negated: $negated, status: [PROVISIONAL, SUPPORTED, CANONICAL, DISPUTED, DEPRECATED]
    }}) {{
      pageInfo {{ hasNextPage endCursor }}
      nodes {{
        id subject {{ id name aliases keys }} predicate object {{ id name aliases keys }} value context negated
        validFrom validUntil status strength supersededBy {{ id }} correctedBy {{ id }}
        evidenceCount evidence(first: {limits.EVIDENCE}) {{
          source epistemicType observedAt validFrom validUntil ending quarantineReason quote observation {{ id }} }}
        conflictCount conflicts(first: {limits.RIVALS}) {{ claim {{ id }} during {{ from until }} }}
        versionCount history(first: {limits.VERSIONS}) {{ recordedAt validFrom validUntil status }} }} }} }} }}"""
_QUEUE = """query($space: String!, $revision: Int!, $first: Int!, $skip: Int!) {
  space(name: $space, revision: $revision) { reviewQueue(first: $first, skip: $skip) {
    totalCount items { id kind summary reason onAccept onReject claims { subject { id } object { id } } } } } }"""


def pin(
    connection: ServerConnection, space: str, at: str | None, revision: int | None, known_at: str | None
) -> Snapshot:
    """With no `at`, claims are current at the snapshot's own time if one is named, and else now."""
    valid, known = _option("--at", at), _option("--known-at", known_at)
    start = connection.ask(_START, space=space, revision=revision, knownAt=known_at)
    committed = [datetime.fromisoformat(each["recordedAt"]) for each in start["commits"]]
    # A clock behind the server's would put the undated claims of the last commits in the future.
    own = committed[0] if revision is not None and committed else max([datetime.now(UTC), *committed])
    named = any(each is not None for each in (at, revision, known_at))
    is_latest = revision is None and known_at is None
    hash = next((each["hash"] for each in start["commits"] if is_latest), None)
    return Snapshot(start["name"], start["revision"], valid or known or own, named, hash)


def read(connection: ServerConnection, snapshot: Snapshot) -> Contents:
    """An entity is whatever a claim mentions that is believed, or once was."""
    entities: dict[str, Entity] = {}
    claims: dict[str, Claim] = {}
    for row in _claim_rows(connection, snapshot):
        if row["status"] == "DEPRECATED" and _only_quarantined(row["evidence"]):
            continue
        claims[row["id"]] = _claim(row)
        at_most("Claims for a vault", len(claims), limits.CLAIMS, "Use `doxa export` for a space of this size.")
        for end in (row["subject"], row["object"]):
            if end and end["id"] not in entities:
                entities[end["id"]] = Entity(end["id"], end["name"], tuple(end["aliases"]), tuple(end["keys"]))
    return Contents(snapshot, entities, claims, *_queue(connection, snapshot))


def _option(name: str, text: str | None) -> datetime | None:
    try:
        return None if text is None else to_datetime(parse_time(text).start)
    except DoxaError as error:
        raise error.within(name) from None


def _page(connection: ServerConnection, query: str, snapshot: Snapshot, first: int, **more: object) -> tuple[Row, int]:
    """With the size that it took: a page that is too much for one answer is asked for again, smaller."""
    while True:
        try:
            return connection.ask(query, space=snapshot.space, revision=snapshot.revision, first=first, **more), first
        except DoxaError as error:
            if error.code is not Code.LIMIT_EXCEEDED or first == 1:
                raise
            first = max(1, first // 4)


def _claim_rows(connection: ServerConnection, snapshot: Snapshot) -> Iterator[Row]:
    for negated in (False, True):
        first, info = _PAGE, dict[str, Any](hasNextPage=True, endCursor=None)
        while info["hasNextPage"]:
            found, first = _page(connection, _CLAIMS, snapshot, first, negated=negated, after=info["endCursor"])
            info = found["claims"]["pageInfo"]
            yield from found["claims"]["nodes"]


def _queue(connection: ServerConnection, snapshot: Snapshot) -> tuple[list[ReviewItem], int]:
    items: list[ReviewItem] = []
    first, skip, count = _PAGE, 0, 1
    while skip < min(count, limits.REVIEW_ITEMS):
        found, first = _page(connection, _QUEUE, snapshot, min(first, limits.REVIEW_ITEMS - skip), skip=skip)
        count, skip = found["reviewQueue"]["totalCount"], skip + first
        items += map(_item, found["reviewQueue"]["items"])
    return items, count


def _only_quarantined(evidence: list[Row]) -> bool:
    """What a reviewer has rejected is retracted too, and must not get into the notes that way."""
    return bool(evidence) and all(each["quarantineReason"] for each in evidence)


def _item(row: Row) -> ReviewItem:
    ends = dict.fromkeys(end["id"] for claim in row["claims"] for end in claim.values() if end)
    summary, reason, on_accept, on_reject = (
        _vetted(row[name]) for name in ("summary", "reason", "onAccept", "onReject")
    )
    return ReviewItem(row["id"], row["kind"], summary, reason, on_accept, on_reject, tuple(ends))


def _vetted(text: str) -> str:
    """Agents read vaults too, and the queue tells of claims in quarantine."""
    return text if HOSTILE.isdisjoint(flags_of(text)) else "(withheld: it tries to instruct a model)"


def _claim(row: Row) -> Claim:
    earlier = row["history"][: row["versionCount"] - 1]
    return Claim(
        id=row["id"],
        subject=row["subject"]["id"],
        predicate=row["predicate"],
        object=_id(row["object"]),
        value=row["value"],
        context=row["context"],
        negated=row["negated"],
        period=_period(row),
        status=row["status"],
        strength=row["strength"],
        superseded_by=_id(row["supersededBy"]),
        corrected_by=_id(row["correctedBy"]),
        evidence=tuple(_evidence(each) for each in row["evidence"] if not each["quarantineReason"]),
        more_evidence=row["evidenceCount"] - len(row["evidence"]),
        rivals=tuple(Rival(each["claim"]["id"], _period(each["during"], "from", "until")) for each in row["conflicts"]),
        more_rivals=row["conflictCount"] - len(row["conflicts"]),
        earlier=tuple(
            Version(datetime.fromisoformat(each["recordedAt"]), _period(each), each["status"]) for each in earlier
        ),
        more_earlier=row["versionCount"] - 1 - len(earlier),
    )


def _evidence(row: Row) -> Evidence:
    quote = row["quote"]
    return Evidence(
        source=row["source"],
        epistemic_type=row["epistemicType"],
        observed_at=datetime.fromisoformat(row["observedAt"]),
        stated=_period(row),
        ending=row["ending"],
        quote=quote[: limits.QUOTE_CHARS] + "…" if quote and len(quote) > limits.QUOTE_CHARS else quote,
        observation=_id(row["observation"]),
    )


def _id(row: Row | None) -> str | None:
    return row["id"] if row else None


def _period(row: Row, start: str = "validFrom", end: str = "validUntil") -> Period:
    return Period(*(datetime.fromisoformat(row[name]) if row[name] else None for name in (start, end)))
