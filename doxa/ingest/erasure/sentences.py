"""Takes the sentences that tell of what is erased out of the observations and comments that stay."""

import json
from collections import defaultdict
from collections.abc import Collection, Iterator
from typing import NamedTuple

from doxa.core.attempts import Attempt, AttemptOutcome
from doxa.core.ids import Kind
from doxa.core.text import fold, texts_in
from doxa.core.timeline.statements import Statement
from doxa.ingest.commit.write import Write
from doxa.ingest.erasure.purge import Purge
from doxa.ingest.erasure.text_changes import Rewrite, rewrite
from doxa.ingest.extraction.lexicon import english
from doxa.language.erased_sentences import ErasedSentences, Mentions, sentences_of
from doxa.language.phrase_search import ERASED, PhraseSearch
from doxa.language.sentences import Span
from doxa.queries.texts.residue import Place, stored_texts
from doxa.store.rows import Row


class Sentence(NamedTuple):
    id: str
    """Of the observation or comment that had it."""
    text: str


class SentenceErasure:
    """For a write that has deleted the entities and statements, so that whatever it finds is something that stays."""

    def __init__(self, write: Write, purge: Purge, names: Collection[str], statements: Collection[Statement]) -> None:
        self._write, self._purge = write, purge
        others = [row["name"] for row in purge.run("names_holding", names=list(map(fold, names)))] if names else []
        self._mentions = Mentions(names, others, lambda word: english().common(word))
        self._found_in = defaultdict[str, list[Statement]](list)
        for each in statements:
            if each.observation:
                self._found_in[each.observation].append(each)
        self.sentences: list[Sentence] = []
        self.cleared: set[str] = set()
        """The observations in which the sentence of each erased statement was found."""

    def run(self) -> None:
        write, rewrites = self._write, list[Rewrite]()
        ids = sorted({*self._found_in, *self._naming()})
        if not ids:
            return
        for row in self._purge.run("texts_to_blank", ids=ids):
            id, fields = row["id"], row["fields"]
            write.delta.handles[id] = row["handle"]
            if fields["outcome"]:
                rewrites += self._attempt(id, fields)
                continue
            text = fields["text"]
            blanking = self._blanked(id, text, self._quoted(id, text))
            if blanking.spans and id.startswith(Kind.COMMENT):
                write.delta.change_node(id, {"text": blanking.text})
            elif (headings := self._blanked_headings(id, fields, blanking.text)) or blanking.spans:
                changed, paths = {"text": blanking.text, **headings}, fields["paths"] or ()
                rewrites.append(Rewrite(id, changed, blanking.moved, fields["keys"], ERASED, paths, None))
        rewrite(write, self._purge, rewrites)

    def _naming(self) -> Iterator[str]:
        """Summaries are not among them, since one that names the entity is deleted."""
        if not self._mentions:
            return
        for place in (Place.OBSERVATION, Place.COMMENT):
            for id, fields in stored_texts(self._write.before, place):
                if id.startswith((Kind.OBSERVATION, Kind.COMMENT)):
                    texts = [fields["text"], *texts_in(list(_headings(fields.get("metadata")).values()))]
                    if any(span for text in texts for span in self._mentions.spans(text)):
                        yield id

    def _quoted(self, id: str, text: str) -> list[Span]:
        statements = [each for each in self._found_in.get(id, ()) if not self._is_implied(each, text)]
        places = [[each.span] if each.span else self._stating(each, text) for each in statements]
        if all(places):
            self.cleared.add(id)
        return [span for spans in places for span in spans]

    def _is_implied(self, statement: Statement, text: str) -> bool:
        """An ending that an extractor drew from "my favourite is now Bo" quotes words which tell nothing of Ada."""
        if not (statement.ending and statement.provenance.extractor and statement.object and statement.span):
            return False
        return not PhraseSearch([self._write.entities.names[statement.object]]).within(text[slice(*statement.span)])

    def _stating(self, statement: Statement, text: str) -> list[Span]:
        """For a statement with no quote, the sentences that hold both of its ends."""
        names = self._write.entities.names
        ends = (
            PhraseSearch([names[statement.subject]]),
            PhraseSearch([names.get(statement.object or "", str(statement.value))]),
        )
        if not all(each.within(text) for each in ends):
            return []
        return [(start, end) for start, end in sentences_of(text) if all(each.within(text[start:end]) for each in ends)]

    def _blanked(self, id: str, text: str, places: Collection[Span] = ()) -> ErasedSentences:
        blanking = ErasedSentences(text, [*places, *self._mentions.spans(text)])
        self.sentences += (Sentence(id, each) for each in blanking.sentences)
        return blanking

    def _blanked_headings(self, id: str, fields: Row, text: str) -> dict[str, str]:
        """The new `metadata`, if it changes. A prompt shows the headings that the `text` which is left lacks."""

        def blanked(heading: object) -> object:
            if isinstance(heading, list):
                return list(map(blanked, heading))
            if not isinstance(heading, str):
                return heading
            was_in_text = heading in fields["text"]
            if not (any(self._mentions.spans(heading)) or (was_in_text and heading not in text)):
                return heading
            if not was_in_text:
                unlisted[heading] = None
            return ERASED

        old, unlisted = _headings(fields["metadata"]), dict[str, None]()
        if (new := {name: blanked(each) for name, each in old.items()}) == old:
            return {}
        self.sentences += (Sentence(id, each) for each in unlisted)
        return {"metadata": json.dumps(json.loads(fields["metadata"]) | new, ensure_ascii=False)}

    def _attempt(self, id: str, fields: Row) -> list[Rewrite]:
        """Its text is made from its fields, so they are erased from, and it is made again."""
        old = Attempt.of(json.loads(fields["metadata"]))
        new = Attempt(
            self._blanked(id, old.task).text,
            self._blanked(id, old.strategy).text,
            {name: each for name, each in old.conditions.items() if not self._blanked(id, f"{name} = {each}").spans},
            old.lesson and self._blanked(id, old.lesson).text,
        )
        text = new.text(AttemptOutcome[fields["outcome"]])

        def moved(span: Span) -> Span | None:
            start = text.find(quote := fields["text"][span[0] : span[1]])
            return (start, start + len(quote)) if start >= 0 else None

        changed = {"text": text, "metadata": json.dumps(new._asdict(), ensure_ascii=False)}
        return [] if new == old else [Rewrite(id, changed, moved, fields["keys"], ERASED, fields["paths"] or (), new)]


def _headings(metadata: str | None) -> dict[str, object]:
    """The fields in which a document's part has copies of its headings."""
    found = json.loads(metadata) if metadata and '"heading' in metadata else None
    return {name: found[name] for name in ("heading", "headings") if name in found} if isinstance(found, dict) else {}
