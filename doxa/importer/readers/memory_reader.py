"""Turns the records of the MCP memory server's memory.jsonl into rows."""

from collections.abc import Iterator

from doxa.core import limits
from doxa.core.errors import DoxaError, bad_input, shown
from doxa.importer.readers.input_file import ReadOptions, Row

_FIELDS = {"entity": ("name", "entityType", "observations"), "relation": ("from", "relationType", "to")}


def is_memory(record: Row, options: ReadOptions) -> bool:
    return (
        (record.get("type") in ("entity", "relation") or "entityType" in record or "relationType" in record)
        and not options.columns
        and "subject" not in map(options.field_of, record)
    )


def memory_rows(record: Row, options: ReadOptions) -> Iterator[tuple[int, Row | DoxaError]]:
    """Each with the number of its observation, or 0."""
    try:
        _check(record, options)
    except DoxaError as error:
        yield 0, error
        return
    if record["type"] == "relation":
        yield 0, {"subject": record["from"], "predicate": record["relationType"], "object": record["to"]}
        return
    name, kind, observations = record["name"], record.get("entityType"), record.get("observations") or []
    assert isinstance(observations, list)
    texts = [(n, text) for n, text in enumerate(observations, 1) if not _blank(text)]
    if not _blank(kind):
        yield 0, {"subject": name, "predicate": "rdf:type", "value": kind}
    elif not texts:
        yield 0, bad_input(f"The entity {shown(name)} has no entityType and no observations. Give it one.")
    for number, text in texts:
        if isinstance(text, str):
            # The claim ties the text to the entity, and the quote stores all of it as an observation.
            value = text if len(text) <= limits.VALUE_CHARS else text[: limits.VALUE_CHARS - 1] + "…"
            yield number, {"subject": name, "predicate": "hasNote", "value": value, "quote": text}
        else:
            yield number, bad_input(f"The observation {shown(text)} is not text. Put it in quotes.")


def _check(record: Row, options: ReadOptions) -> None:
    if (kind := str(record.get("type"))) not in _FIELDS:
        raise bad_input(f"type is {shown(record.get('type'))}. In a memory server's file it is entity or relation.")
    for field in record:
        if field not in ("type", *_FIELDS[kind]) and options.field_of(field) is not None:
            raise bad_input(
                f"{shown(field)} is not a field of a memory server's {kind}, which has {', '.join(_FIELDS[kind])}. "
                "Rename it, or skip it with --ignore-column."
            )
    for field in _FIELDS[kind]:
        cell = record.get(field)
        if _blank(cell) and field not in ("entityType", "observations"):
            raise bad_input(f"The {kind} has no {field}. Fill it in.")
        if field == "observations" and not isinstance(cell, list | None):
            raise bad_input(f"observations is {shown(cell)}. Give a list of texts.")
        if field != "observations" and not isinstance(cell, str | None):
            raise bad_input(f"{field} is {shown(cell)}, which is not text. Put it in quotes.")


def _blank(cell: object) -> bool:
    return cell is None or (isinstance(cell, str) and not cell.strip())
