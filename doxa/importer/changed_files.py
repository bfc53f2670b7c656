"""Before a plain import: finds whether rows that the file's source gave before have changed or gone.

A source may have several tables, so the file is compared with one *series* of imports: of those that share a subject
and a predicate with it, the one that has most of its rows.
"""

from collections.abc import Set
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any, NamedTuple

from doxa.core import limits
from doxa.core.batching import batches
from doxa.core.entity_names import key_entry, shared_entry
from doxa.core.errors import DoxaError, shown
from doxa.core.row_sets import HASH_CHARS, pack_ids, row_hash
from doxa.core.text import fold, fold_predicate
from doxa.importer.batches import SAMPLE_ROWS
from doxa.importer.channel import Channel
from doxa.importer.choices import Choice, must_choose
from doxa.importer.readers.claim_formats import read_claims
from doxa.importer.readers.input_file import PIPE, Claims, InputFile, ReadOptions, Rows
from doxa.importer.readers.vocabulary import Vocabulary
from doxa.importer.row_outlines import stored_outlines
from doxa.ingest.commit.rows import Ranks

Series = dict[str, Any]
"""As GraphQL gives it."""

_SHOWN = 3
_BLANK = "_:"
_HISTORY = """query($space: String!, $source: String!, $name: String!, $fingerprint: String!, $named: Boolean!) {
  space(name: $space) {
    source(name: $source) { name } snapshots(source: $source, first: 1) { importId }
    importSeries(name: $name, source: $source, fingerprint: $fingerprint) @include(if: $named) { id }
  }
}"""
_OVERLAP = """query($space: String!, $entries: [String!]!, $source: String) {
  space(name: $space) { importOverlap(entries: $entries, source: $source) { imports listed } } }"""
_SERIES = """query($space: String!, $source: String!, $name: String!, $fingerprint: String!, $imports: [ID!]) {
  space(name: $space) {
    importSeries(name: $name, source: $source, fingerprint: $fingerprint, imports: $imports) {
      id imports revisions kept hasName hasFile isDefault
    }
  }
}"""
_ROWS = """query($space: String!, $ids: [ID!], $revisions: [Int!], $source: String) {
  space(name: $space) {
    importedRows(ids: $ids, revisions: $revisions, source: $source) { ids contents }
  }
}"""


class Verdict(NamedTuple):
    """How the import is to go on."""

    known: Set[int] = frozenset()
    """The rows that are not to be sent, by their place among those that can be read."""
    edition: dict[str, object] | None = None
    """An `EditionInput`."""


class RowsToSend:
    """A file's rows, without those that a `Verdict` has as known."""

    def __init__(self, rows: Rows, known: Set[int]) -> None:
        self._rows, self._known = rows, known
        self.count = self.skipped = 0
        """Of those that could be read so far."""

    def __iter__(self) -> Rows:
        for place, row in self._rows:
            is_known = not isinstance(row, DoxaError) and self.count in self._known
            self.count += not isinstance(row, DoxaError)
            self.skipped += is_known
            if not is_known:
                yield place, row


@dataclass(slots=True)
class _Contents:
    """What a comparison needs of a file."""

    hashes: list[str] = field(default_factory=list)
    released: set[str] = field(default_factory=set)
    """The hashes that release 0.1.0 may have given to its triples."""
    entries: set[str] = field(default_factory=set)
    predicates: set[str] = field(default_factory=set)
    sources: set[str] = field(default_factory=set)
    has_keys: bool = False
    has_blank_subjects: bool = False
    unread: int = 0


def compare_with_earlier(
    channel: Channel, space: str, file: InputFile, source: str, options: ReadOptions, append: bool
) -> Verdict:
    """Raises if the user must choose. The file is read only if its source or its name is known."""
    about = {"space": space, "source": source, "name": file.name, "fingerprint": file.fingerprint}
    is_pipe = file.name == PIPE
    history = channel.ask_if_found(_HISTORY, **about, named=not is_pipe)
    if not (history and (history["snapshots"] if is_pipe else history["source"] or history["importSeries"])):
        return Verdict()
    claims = read_claims(replace(file, notices={}), options)
    comparison = _Comparison(channel, about, _read(claims, source, options.vocabulary))
    comparison.find_overlap(next((each["importId"] for each in history["snapshots"]), None))
    edition = None if is_pipe else comparison.edition(file, append)
    return Verdict(comparison.known_rows(), edition)


def _read(claims: Claims, default_source: str, vocabulary: Vocabulary) -> _Contents:
    contents, ranks, released_ranks = _Contents(), Ranks(), Ranks()
    with suppress(DoxaError):  # the import meets the same fault, and reports it
        for _, read in claims:
            if isinstance(read, DoxaError):
                contents.unread += 1
                continue
            _, claim = read
            content = claim.content(source := claim.source or default_source)
            contents.hashes.append(row_hash(content, ranks.next(content)))
            name, key = claim.subject, claim.subject_key
            contents.entries.update((fold(name), key_entry(key) if key else shared_entry(name)))
            contents.predicates.add(fold_predicate(claim.predicate))
            contents.sources.add(fold(source))
            contents.has_keys |= bool(claim.key)
            if claim.rdf:
                contents.has_blank_subjects |= (key or "").startswith(_BLANK)
                for predicate in _released_names(claim.predicate, vocabulary):
                    content = claim.content(source, released_as=predicate)
                    contents.released.add(row_hash(content, released_ranks.next(content)))
                    contents.predicates.add(fold_predicate(predicate))
    return contents


def _released_names(predicate: str, vocabulary: Vocabulary) -> set[str]:
    """Release 0.1.0 gave a property its short name even if a built-in one had that."""
    return {predicate, _short_name(predicate), vocabulary.predicates.get(fold_predicate(predicate), predicate)}


@lru_cache(maxsize=256)
def _short_name(predicate: str) -> str:
    from doxa.ontology.term_names import local_part  # rdflib is slow to import

    return local_part(predicate) or predicate


class _Comparison:
    def __init__(self, channel: Channel, about: dict[str, str], contents: _Contents) -> None:
        self._channel, self._about, self._contents = channel, about, contents
        self._source = about["source"]
        self._names_sources = bool(contents.sources - {fold(self._source)})
        self._scope = {"space": about["space"], "source": None if self._names_sources else self._source}
        self._imports: dict[str, bool] = {}
        """Those that share a subject and a predicate with the file, and whether they do so under its own source."""
        self._listed: set[str] = set()
        self._given: set[str] = set()
        """The hashes of the rows that snapshots have, and of those in the related series."""

    def find_overlap(self, latest_snapshot: str | None) -> None:
        contents = self._contents
        for page in batches(sorted(contents.entries), limits.BATCH_SIZE):
            found = self._channel.ask(_OVERLAP, **self._scope, entries=page)["importOverlap"]
            self._listed.update(found["listed"])
            for id, predicate, source in found["imports"]:
                is_own = source == fold(self._source)
                id = id or (latest_snapshot if is_own else None)
                if id and source in contents.sources and fold_predicate(predicate) in contents.predicates:
                    self._imports[id] = self._imports.get(id) or is_own

    def known_rows(self) -> set[int]:
        """The server would store the rows of snapshots again. It knows the others, and leaving them out saves time.

        A row with a key is known by that alone, and the first few are the report's sample.
        """
        given = () if self._contents.has_keys else self._given
        hashes = enumerate(self._contents.hashes)
        return {at for at, each in hashes if each in self._listed or (each in given and at >= SAMPLE_ROWS)}

    def edition(self, file: InputFile, append: bool) -> dict[str, object] | None:
        found = self._series(list(self._imports))
        related = [each for each in found if self._is_related(each)] or self._namesakes(found)
        if not related:
            return {} if any(each["isDefault"] for each in found) else None
        present = self._contents.released.union(self._contents.hashes)
        rows = {each["id"]: self._rows(each) for each in related}
        self._given.update(*(own.values() for own in rows.values()))
        kept = {label: [id for id, hash in own.items() if hash in present] for label, own in rows.items()}
        series = max(related, key=lambda each: (len(kept[each["id"]]), each["id"]))
        if not (missing := [id for id, hash in rows[series["id"]].items() if hash not in present]):
            return None if series["isDefault"] else {"series": series["id"]}

        is_again = any(each["hasFile"] for each in related)
        if not append:
            if not is_again:
                raise self._changed(missing, len(rows[series["id"]]))
            file.notices["again"] = (
                f"This file was imported before, but as it is read now it lacks {len(missing):,} of the rows that its "
                "source has given. They stay. To end them, import it with --snapshot."
            )
        # A file under another name, or one that is now read in another way, may go on beside the earlier one.
        goes_on = series["hasName"] and not is_again
        ids = sorted({id for own in kept.values() for id in own})[: limits.SNAPSHOT_CLAIMS]
        return {"series": series["id"] if goes_on else None, "kept": pack_ids(ids), "appended": append}

    def _series(self, imports: list[str]) -> list[Series]:
        found: list[Series] = self._channel.ask(_SERIES, **self._about, imports=imports)["importSeries"]
        return found

    def _namesakes(self, found: list[Series]) -> list[Series]:
        """A blank node that has changed is another subject, so then only the file's name shows its series."""
        imports = [id for each in found if each["hasName"] for id in each["imports"]]
        if not (imports and self._contents.has_blank_subjects):
            return []
        return [each for each in self._series(imports) if self._rows(each)]

    def _is_related(self, series: Series) -> bool:
        """Any number of files may have rows that name one source. Among those, a file goes by its name."""
        shared = [self._imports[id] for id in series["imports"] if id in self._imports]
        return any(shared) or bool(shared and series["hasName"])

    def _rows(self, series: Series) -> dict[str, str]:
        """The hash of each, by its id."""
        asked: list[dict[str, object]] = [{"ids": page} for page in batches(series["kept"], limits.BATCH_SIZE)]
        asked += ({"revisions": page} for page in batches(series["revisions"], limits.IMPORT_COMMITS_READ))
        contents: dict[str, str] = {}
        for each in asked:
            found = self._channel.ask(_ROWS, **self._scope, **each)["importedRows"]
            contents.update(zip(found["ids"], found["contents"], strict=True))
        ranks = Ranks()
        return {
            id: it if len(it) == HASH_CHARS else row_hash(it, ranks.next(it)) for id, it in sorted(contents.items())
        }

    def _changed(self, gone: list[str], total: int) -> DoxaError:
        sample = [each.words() for each in stored_outlines(self._channel, self._about["space"], gone[:_SHOWN]).values()]
        giver = "this file" if self._names_sources else f"the source {shown(self._source)}"
        lines = [f"Claims that {giver} gave before have changed or gone ({len(gone):,} of {total:,}):"]
        lines += [f"  {each}" for each in sample] + ([f"  and {len(gone) - _SHOWN:,} more"] if gone[_SHOWN:] else [])
        choices = [
            Choice("snapshot", "The file is the source's whole word at that date, so they end.", placeholder="DATE"),
            Choice("append", "The file adds to what the source has said, so they stay."),
            Choice("source", "The file is from another source.", placeholder="NAME"),
        ]
        notes = []
        if self._names_sources:
            notes.append("Its rows name their own sources, so --snapshot and --source need --ignore-column source.")
        if unread := self._contents.unread:
            notes.append(
                f"{unread:,} of its claims cannot be read, which may be why. --dry-run with --append lists them."
            )
        details = {"source": self._source, "count": len(gone), "sample": sample}
        return must_choose("CHANGED_FILE", "\n".join(lines), choices, " ".join(notes), **details)
