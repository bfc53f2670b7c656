"""What may fill each kind of slot."""

import re
from collections.abc import Callable, Iterator, Mapping
from itertools import pairwise
from typing import NamedTuple

from doxa.core.text import Value
from doxa.core.time import Instant
from doxa.language.calendar_spans import COUNTS, MONTHS
from doxa.language.extraction.clauses import ends_clause, stops, turns_away
from doxa.language.extraction.dates import Timing, read_date, read_time
from doxa.language.extraction.future_dates import read_future_date
from doxa.language.extraction.lexicon import Lexicon, plain
from doxa.language.extraction.tokens import HIDDEN, Phrases, Token
from doxa.language.words import stem

_NAME_WORDS, _THING_WORDS, _TOPIC_WORDS, _TEXT_WORDS = 6, 5, 7, 20
_PARTICLES = frozenset("of de del da do di la le van von der den am upon for".split())
_OF_A_PLACE = re.compile(r"(\w{6,}?)(?:ese|i?an)")
_ACRONYM_LETTERS = 3
_DESCRIPTIONS = ("notaname", "language", "occupation", "diet")
"""Word lists."""
_SUFFIXES = frozenset("inc llc llp ltd plc corp gmbh jr sr".split())
_BEFORE_FIRM = frozenset("at for with by of from is now joined left quit the".split())
"""After other words, names with commas and an ampersand are a list."""
_STREETS = frozenset(
    "street st st. road rd avenue ave lane drive way close court place square terrace boulevard blvd crescent".split()
)
_NOT_IN_ADDRESS = frozenset("if unless or not".split())
_POINTING = frozenset(
    (
        "it its this that these those them they their you your yours he him his she her me us we i one ones some any "
        "both each either such same other others another more most much many few all no none what how which who here "
        "there something anything everything nothing someone anyone everyone thing things stuff lot lots bit way ways "
        "idea ideas suggestion suggestions option options kind kinds sort type couple part similar"
    ).split()
)
_NO_INTENT = frozenset(("be", "need", "have", "miss", "or", "if", "not", HIDDEN))
_VAGUE = frozenset(
    "action activities activity content drinks experiences features gear ingredients items materials people places "
    "products stories supplies theme themes tickets topics".split()
)
INSTITUTIONS = frozenset(
    "academy center centre choir church club college festival fitness gym institute league museum school society "
    "university".split()
)
_NARROWS = Phrases("that|which|who|where|like|such as")
LINKS = frozenset("of in on at with for about to from by around into through without outside up out".split())
_QUARTERS = Phrases("north|south|east|west|northern|southern|eastern|western|upper|lower|old|greater|upstate")
_NUMBER = re.compile(r"\d{1,3}(?:,\d{3}){1,4}(?:\.\d{1,6})?|\d{1,15}(?:\.\d{1,6})?")
_MONEY = re.compile(r"[$€£]\d[\d,.]*[km]?|\d[\d,.]*[km]? (?:dollars|euros|pounds|usd|eur|gbp)")
_TIME = re.compile(r"\d\d?(?::\d\d)? ?(?:[ap]m|[ap]\.m\.)|\d\d?:\d\d")
_LONG = re.compile(r"months|year|decade|\d{4}")
_LIKE_A_TOWN = re.compile(
    r"\w{3,}(?:ville|wick|wich|burgh?|bury|borough|chester|mouth|haven|mere|shire|town|port|bridge|stadt?|dorf|heim)|"
    r"(?:port|lake|fort|mount|san|santa) \w+|"
    r"\w+(?: \w+)? (?:springs|falls|heights|beach|valley|creek|island|county|hills)"
)
_MEASUREMENT = re.compile(
    r"\d\d?(?::\d\d){1,2}(?:\.\d+)?|"
    r"\d[\d,.]* ?(?:seconds|minutes|hours|kg|kilos|lbs?|pounds|m|metres|meters|reps|points)"
)
_YEAR = re.compile(r"(?:19|20)\d\d")
_VERSION = re.compile(r"v?\d+(?:\.\w+)+(?:-\w+)?|v\d+")


class SlotFiller(NamedTuple):
    end: int
    value: Value


class Sentence:
    def __init__(
        self, text: str, tokens: list[Token], now: Instant | None, lexicon: Lexicon, lists: Mapping[str, Phrases]
    ) -> None:
        self.tokens, self.now, self.lexicon = tokens, now, lexicon
        self.words = tuple(each.word for each in tokens)
        self._text, self._lists = text, lists
        self._careless = tokens[0].text.islower() or any(each.text == "i" for each in tokens)
        self._uncapitalised = all(each.text == each.text.lower() or each.word == "i" for each in tokens[1:])
        self._first = next((at for at, word in enumerate(self.words) if word[0].isalpha()), 0)
        self._known: dict[tuple[str, int], list[SlotFiller]] = {}
        self.due: dict[Value | None, Instant] = {}
        """When each future date that it names is over."""

    def fillers(self, kind: str, at: int) -> list[SlotFiller]:
        """The longest first."""
        if (kind, at) not in self._known:
            found = list(_READERS[kind](self, at)) if kind in _READERS and at < len(self.words) else []
            if kind != "place" and (end := self._listed(kind, at)):
                found.insert(0, self.written(at, end))
            self._known[kind, at] = found
        return self._known[kind, at]

    def tag(self, at: int) -> str:
        return self.lexicon.tag(self.tokens[at]) if at < len(self.tokens) else ""

    def written(self, start: int, end: int) -> SlotFiller:
        """As it stands in the text, less what a correction took out."""
        text = self.tokens[start].text
        for before, token in pairwise(self.tokens[start:end]):
            between = self._text[before.end : token.start]
            text += (" " if between.strip(" `") or token.start < before.end else between) + token.text
        return SlotFiller(end, text)

    def _listed(self, kind: str, at: int) -> int:
        return self._lists[kind].end(self.words, at) if kind in self._lists else 0

    def _is_name(self, at: int) -> bool:
        return at < len(self.tokens) and self.lexicon.names(
            self.tokens[at], at == self._first, self._careless and self._uncapitalised
        )

    def _name_end(self, at: int) -> int:
        end = at
        while end - at <= _NAME_WORDS:
            if self._is_name(end) and (end == at or self.words[end] not in MONTHS):
                end += 1
            elif at < end < len(self.words) and self._joins_names(end):
                end += 2
            else:
                return end if end > at else 0
        return 0

    def _joins_names(self, at: int) -> bool:
        word = self.words[at]
        if word == "for" and self.words[at - 1] not in ("center", "centre", "institute", "society"):
            return False
        joins = word in _PARTICLES or self.tokens[at].text == "&"
        return joins and self._is_name(at + 1) and self.words[at + 1] not in MONTHS

    def _name(self, at: int) -> Iterator[SlotFiller]:
        if end := self._name_end(at):
            if self._ends_a_firm(at, end):
                return
            if firm := self._firm_end(at, end):
                yield self.written(at, firm)
                if not self.tag(firm).startswith(("VB", "NN")):  # else its end may be the subject of another clause
                    return
            if self.words[end : end + 1] == ("'s",):
                if further := self._name_end(end + 1):
                    yield self.written(at, further)
                elif self.words[at] in ("st.", "st") or stops(self.words, end + 1, self.now):
                    yield self.written(at, end + 1)
            yield self.written(at, end)

    def _firm_end(self, at: int, end: int) -> int:
        """Of a name that goes on after a comma: "Harlow, Finch & Orr", "Acme, Inc.", "Teo Marsh, Jr."."""
        words, first = self.words, end
        while words[end : end + 1] == (",",) and end - at < 2 * _NAME_WORDS and end + 1 < len(words):
            if words[end + 1] in _SUFFIXES:
                return end + 2
            start = end + 1 + (self.tokens[end + 1].text == "&" and end > first)
            if not (further := self._name_end(start)):
                break
            if words[further - 1] in _SUFFIXES:
                return further
            if any(each.text == "&" for each in self.tokens[end:further]):
                is_one = words[at - 1] in _BEFORE_FIRM and "friends" not in words[:at]
                return further if is_one or words[further : further + 1] in (("is",), ("has",)) else 0
            end = further
        return 0

    def _ends_a_firm(self, at: int, end: int) -> bool:
        """As "Finch & Orr" does in "Harlow, Finch & Orr is hiring"."""
        if at < 2 or self.words[end : end + 1] not in (("is",), ("has",)) or not self._is_name(at - 2):
            return False
        return self.tokens[at - 1].text == "&" or (self.words[at - 1] == "," and "and" in self.words[at:end])

    def describes(self, start: int, end: int) -> bool:
        """Whether these words with capitals say what someone is, as "Norwegian" and "Head of Sales" do, and not who."""
        at = start
        while at < end:
            if further := max(self._listed(kind, at) for kind in _DESCRIPTIONS):
                at = end if self.words[further : further + 1] == ("of",) else further
            elif self._is_adjective(self.tokens[at].text):
                at += 1
            else:
                return False
        return True

    def _is_adjective(self, text: str) -> bool:
        first, _, text = text.rpartition("-")
        word, tags = text.lower(), self.lexicon.tags
        if first and text.islower():  # "London-based", but not "Min-jun"
            return tags.get(word) in ("JJ", "VBG", "VBN", "VBD")
        if (of := _OF_A_PLACE.fullmatch(word)) and any(of[1] + end in self.lexicon.places for end in ("", "a", "e")):
            return True
        shouted = text.isupper() and len(text) > _ACRONYM_LETTERS and tags.get(word) in ("JJ", "VBG", "VBN")
        listed = any(self._lists[kind].end((word,), 0) for kind in _DESCRIPTIONS if kind in self._lists)
        return listed or shouted or tags.get(text.capitalize()) == "JJ"

    def _institution(self, at: int) -> Iterator[SlotFiller]:
        if (end := self._name_end(at)) and not INSTITUTIONS.isdisjoint(self.words[at:end]):
            yield self.written(at, end)

    def _vehicle_name(self, at: int) -> Iterator[SlotFiller]:
        """A make with any model. A colour or a year before it is passed over, so that it is one thing without them."""
        start = at + bool(self._listed("color", at))
        start += start < len(self.words) and bool(_YEAR.fullmatch(self.words[start]))
        if make := self._listed("vehiclemake", start):
            end = max(make, self._name_end(start))
            yield self.written(start, end + (self.tag(end) == "CD" and not stops(self.words, end, self.now)))

    def _known_place_end(self, at: int) -> int:
        named = self._name_end(at)
        for end in range(min(at + 4, len(self.words)), max(at, named - 1), -1):
            known = plain(" ".join(self.words[at:end])) in self.lexicon.places or self._listed("place", at) == end
            if known and (end == named or end > at + 1 or not self.lexicon.common(self.words[at])):
                return end
        return named if named and _LIKE_A_TOWN.fullmatch(" ".join(self.words[at:named])) else 0

    def _place(self, at: int) -> Iterator[SlotFiller]:
        """One that is known, or any name together with one that is: "Gion, Kyoto"."""
        end = self._known_place_end(at) or (self._known_place_end(at + 1) if _QUARTERS.end(self.words, at) else 0)
        ends, known = [end] if end else [], bool(end)
        end = end or self._name_end(at)
        if end and self._firm_end(at, end) and not self._starts_with_place(end + 1):
            return
        for _ in range(2):
            if not end or self.words[end : end + 1] not in ((",",), ("in",)) or self._dated(end):
                break
            further = self._known_place_end(end + 1)
            if (
                not further
                and known
                and self.words[end] == ","
                and self.tokens[min(end + 1, len(self.words) - 1)].text.isupper()
            ):
                further = self._name_end(end + 1)  # a state, by its letters
            if further:
                ends.append(further)
            end, known = further, True
        yield from (self.written(at, each) for each in reversed(ends))

    def _starts_with_place(self, at: int) -> bool:
        return any(plain(" ".join(self.words[at : at + size])) in self.lexicon.places for size in (1, 2))

    def _dated(self, at: int) -> bool:
        return read_time(self.words, at, self.now, Timing()) is not None

    def _is_activity(self, at: int) -> bool:
        """As "visiting Croatia" is, and "hiking" alone need not be."""
        word = self.words[at]
        verb = word.endswith("ing") and (
            self.tag(at) == "VBG" or self.lexicon.tags.get(stem(word), "").startswith("VB")
        )
        return verb and not self._is_name(at) and not stops(self.words, at + 1, self.now)

    def _is_also_noun(self, word: str, tag: str) -> bool:
        """Whether a word that is tagged as a verb can be a noun too, which its plural shows."""
        if tag not in ("VB", "VBP", "VBZ") or word in ("is", "has", "does", "'s", "do"):
            return False
        plural_tag = self.lexicon.tags.get(word + "s")
        return tag == "VBZ" if plural_tag is None else plural_tag == "NNS"

    def _noun_end(self, at: int) -> int:
        """Of nouns and what describes them."""
        end = at
        while end < len(self.words) and (end == at or not stops(self.words, end, self.now)):
            tag, word = self.tag(end), self.words[end]
            named = self.tokens[end].text[0].isupper() and self._is_name(end)
            noun_too = self._is_also_noun(word, tag)
            describes = tag in ("JJ", "VBG") or (tag in ("VBN", "VBD") and end == at) or (tag == "CD" and end > at)
            if word in _POINTING or word == HIDDEN or not (named or tag.startswith("NN") or describes or noun_too):
                break
            end += 1
        return end

    def _ends_well(self, at: int, end: int) -> bool:
        """And is not a word that says nothing alone, or without what follows: "films that make me cry"."""
        last = end - 1
        if end == at or self._is_name(last):
            return end > at
        vague = (last == at and self.words[at] in _VAGUE) or _NARROWS.end(self.words, end)
        return not vague and self.tag(last) not in ("JJ", "VBN", "VBD")

    def _thing(self, at: int) -> Iterator[SlotFiller]:
        end = self._noun_end(at)
        if self.words[end : end + 1] == ("of",) and end > at:
            end = further if (further := self._noun_end(end + 1)) > end + 1 else at
        if self._ends_well(at, end) and end - at <= _THING_WORDS and not self._is_activity(at):
            yield self.written(at, end)

    def _topic(self, at: int, activity: bool = False) -> Iterator[SlotFiller]:
        """With all that narrows it: "films about war", "driving at night"."""
        if self._is_activity(at) != activity:
            return
        end = self._noun_end(at)
        while at < end <= at + _TOPIC_WORDS and not stops(self.words, end, self.now):
            start = end + (self.words[end] in LINKS)
            if self.words[start : start + 1] in (("a",), ("an",), ("the",), ("my",)):
                start += start > end or self.tag(end - 1) == "VBG"
            if start == end or (end := self._noun_end(start)) == start:
                return
        if self._ends_well(at, end) and end - at <= _TOPIC_WORDS:
            yield self.written(at, end)

    def _verb_phrase(self, at: int) -> Iterator[SlotFiller]:
        """As "visit Rome". It must make sense by itself, which "try it" does not."""
        end = next(n for n in range(at, len(self.words) + 1) if stops(self.words, n, self.now))
        said = self.words[at:end]
        if not 1 < len(said) <= _TOPIC_WORDS or self._is_name(at) or not self.tag(at).startswith(("VB", "NN")):
            return
        if _POINTING.isdisjoint(said) and _NO_INTENT.isdisjoint(said) and said[-1] not in LINKS:
            yield self.written(at, end)

    def _any_text(self, at: int) -> Iterator[SlotFiller]:
        end = next(n for n in range(at, len(self.words) + 1) if self._ends_text(n))
        if at < end <= at + _TEXT_WORDS and HIDDEN not in self.words[at:end] and not ends_clause(self.words, at):
            yield self.written(at, end)

    def _ends_text(self, at: int) -> bool:
        if at == len(self.words) or self.words[at] in ",;.!?(":
            return True
        token = self.tokens[at]
        is_dash = token.word == "-" and (token.text != "-" or self.tokens[at - 1].end < token.start)
        is_deadline = token.word == "by" and read_date(self.words, at + 1) is not None
        return is_dash or is_deadline or turns_away(self.words, at)

    def _address(self, at: int) -> Iterator[SlotFiller]:
        """Numbers and names, over commas: "Flat 2, 48 Mill Street, Cork". It needs a number or a kind of street."""
        end = self._address_line_end(at)
        while at < end < at + _TEXT_WORDS and self.words[end : end + 1] == (",",):
            further = self._address_line_end(end + 1)
            if further == end + 1 or not (self._ends_text(further) or stops(self.words, further, self.now)):
                break
            end = further
        if end > at + 1 and any(word in _STREETS or word[0].isdigit() for word in self.words[at:end]):
            yield self.written(at, end)

    def _address_line_end(self, start: int) -> int:
        """Words with no capital count only on the way to one that does: "48 mill street", "12 rue de la Paix"."""
        end = start
        for at in range(start, min(start + _TEXT_WORDS, len(self.words))):
            word = self.words[at]
            if "@" in word or word == HIDDEN or self._ends_text(at) or self._dated(at) or word in _NOT_IN_ADDRESS:
                break
            if word in _STREETS or any(map(str.isdigit, word)) or self._is_name(at):
                end = at + 1
            elif word in LINKS - {"of"} or self.tag(at) in ("PRP", "PRP$", "VBZ"):
                break
        return end

    def _number(self, at: int) -> Iterator[SlotFiller]:
        word = self.words[at]
        if word in COUNTS:
            yield SlotFiller(at + 1, COUNTS.index(word))
        elif _NUMBER.fullmatch(word):
            yield SlotFiller(at + 1, (float if "." in word else int)(word.replace(",", "")))

    def _date(self, at: int) -> Iterator[SlotFiller]:
        if found := read_date(self.words, at):
            yield SlotFiller(*found)

    def _future_date(self, at: int) -> Iterator[SlotFiller]:
        if found := read_future_date(self.words, at, self.now):
            self.due[found.name] = found.over
            yield SlotFiller(found.end, found.name)

    def _how_long(self, at: int) -> Iterator[SlotFiller]:
        """ "Since 2019" or "for three years" comes next. It is left there, to be read as the claim's date."""
        end, timing = read_time(self.words, at, self.now, Timing()) or (at, Timing())
        if (timing.since or timing.lasting) and _LONG.search(" ".join(self.words[at:end])):
            yield SlotFiller(at, self.written(at, end).value)

    def _shaped(self, at: int, shape: re.Pattern[str]) -> Iterator[SlotFiller]:
        for end in (at + 2, at + 1):
            if end <= len(self.words) and shape.fullmatch(" ".join(self.words[at:end])):
                yield self.written(at, end)
                return


_READERS: dict[str, Callable[[Sentence, int], Iterator[SlotFiller]]] = {
    "name": Sentence._name,
    "place": Sentence._place,
    "institution": Sentence._institution,
    "vehiclename": Sentence._vehicle_name,
    "verbphrase": Sentence._verb_phrase,
    "thing": Sentence._thing,
    "topic": Sentence._topic,
    "activity": lambda sentence, at: sentence._topic(at, True),
    "streetaddress": Sentence._address,
    "text": Sentence._any_text,
    "number": Sentence._number,
    "howlong": Sentence._how_long,
    "date": Sentence._date,
    "futuredate": Sentence._future_date,
    "measurement": lambda sentence, at: sentence._shaped(at, _MEASUREMENT),
    "money": lambda sentence, at: sentence._shaped(at, _MONEY),
    "time": lambda sentence, at: sentence._shaped(at, _TIME),
    "version": lambda sentence, at: sentence._shaped(at, _VERSION),
}
