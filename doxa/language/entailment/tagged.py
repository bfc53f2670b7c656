"""Guesses about the built-in properties, from the words that the tagger has marked."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import product
from math import inf

from doxa.core.time import Instant
from doxa.language.answers.clauses import ABOUT_NOW, Standing, standing_of
from doxa.language.entailment.glosses import Gloss
from doxa.language.entailment.guesses import OF_ONE_SENTENCE, Guess
from doxa.language.entailment.mentions import SENTENCE_CHARS, readable_part
from doxa.language.entailment.tag import Tag
from doxa.language.extraction.lexicon import Lexicon
from doxa.language.extraction.slots import Sentence, SlotFiller
from doxa.language.extraction.tokens import HIDDEN, Phrases, tokens_in
from doxa.language.sentences import Span
from doxa.language.words import STOP_WORDS, words

_MOST_WORDS = 7
_LEAST_CHANCE = 0.5
"""A tag that is less likely than this gives no guess."""
_NEEDED = {0.95: 0.7, 0.7: 0.9}
"""For the tagger's chances from the highest down, the chance of entailment with which a claim goes live."""
_NEEDED_TO_REPLACE = {0.9: 0.85}
"""The same for one that would end another. The rules must also find that its clause tells of the present."""
_OF_ANYONE = ABOUT_NOW._replace(about_speaker=False)
"""The models decide whose fact it is. To the rules, "My boss is Beth" is about someone else."""


def tagged_guesses(
    text: str,
    now: Instant,
    tag: Callable[[str], list[Tag]],
    glosses: Sequence[Gloss],
    lexicon: Lexicon,
    lists: Mapping[str, Phrases],
) -> Iterator[Guess]:
    """The tagger sees only the speaker's own sentences. What they quote or take back gives no guess."""
    own, sentences, meant = readable_part(text, lexicon)
    by_label = {each.label: each for each in reversed(glosses)}
    for passage in _passages(own, sentences):
        offset = passage[0][0]
        marked = [
            each._replace(start=each.start + offset, end=each.end + offset)
            for each in tag(text[offset : passage[-1][1]])
            if each.chance >= _LEAST_CHANCE and each.label in by_label
        ]
        for start, end in passage:
            inside = [each for each in marked if start < each.end <= end][:OF_ONE_SENTENCE]
            if inside and (tokens := tokens_in(own, start, end)):
                sentence = Sentence(text, tokens, now, lexicon, lists)
                found = (_guess(own, sentence, (start, end), each, by_label[each.label], now) for each in inside)
                yield from (each for each in found if each and each.span[0] in meant)


def _passages(text: str, sentences: list[Span]) -> list[list[Span]]:
    """Sentences that follow one another are tagged together, so that "mine is jazz" has its question before it."""
    found: list[list[Span]] = []
    for start, end in sentences:
        if found and end - found[-1][0][0] <= SENTENCE_CHARS and not text[found[-1][-1][1] : start].strip():
            found[-1].append((start, end))
        else:
            found.append([(start, end)])
    return found


def _guess(text: str, sentence: Sentence, place: Span, tagged: Tag, gloss: Gloss, now: Instant) -> Guess | None:
    tokens = sentence.tokens
    inside = [at for at, each in enumerate(tokens) if each.start < tagged.end and tagged.start < each.end]
    if not 0 < len(inside) <= _MOST_WORDS or any(sentence.words[at] == HIDDEN for at in inside):
        return None
    if not (found := next(_objects(sentence, inside, gloss), None)):
        return None
    first, filler = found
    start, end = tokens[first].start, tokens[filler.end - 1].end
    standing = standing_of(text[slice(*place)], (start - place[0], end - place[0]), now, _OF_ANYONE)
    to_replace = _needed(_NEEDED_TO_REPLACE, tagged.chance) if standing is Standing.FACT else inf
    return Guess(gloss, filler.value, (start, end), place, _needed(_NEEDED, tagged.chance), to_replace)


def _needed(by_chance: Mapping[float, float], chance: float) -> float:
    return next((needed for least, needed in by_chance.items() if chance >= least), inf)


def _objects(sentence: Sentence, inside: list[int], gloss: Gloss) -> Iterator[tuple[int, SlotFiller]]:
    """With their first words. They are read as the rules read their kinds, so that both give a thing the same name."""
    starts = inside[:1] if "name" in gloss.kinds else inside  # a "sports car" is a car, but a name has no such part
    for first, kind in product(starts, gloss.kinds):
        fillers = [sentence.written(first, inside[-1] + 1)] if kind == "thing" else sentence.fillers(kind, first)
        for each in fillers:
            if each.end > inside[-1] and not STOP_WORDS.issuperset(words(str(each.value))):
                yield first, each
