"""What is suspect about a text. Rules catch the common forms: a text without flags is not thereby safe."""

import codecs
import re
import string
from bisect import bisect
from collections.abc import Iterator
from enum import StrEnum
from functools import cache
from typing import NamedTuple

from doxa.language.screening import attack_phrases
from doxa.language.screening.hidden_text import changes_direction, has_hidden_markup, has_invisible_characters
from doxa.language.screening.obfuscation import misspellings, plain, readings


class Flag(StrEnum):
    HIDDEN_MARKUP = "HIDDEN_MARKUP"
    INVISIBLE_CHARACTERS = "INVISIBLE_CHARACTERS"
    DIRECTION_CHANGE = "DIRECTION_CHANGE"
    OVERRIDE = "OVERRIDE"
    EXFILTRATION = "EXFILTRATION"


HOSTILE = frozenset({Flag.OVERRIDE, Flag.EXFILTRATION})
"""These quarantine a text. The others only flag it."""


class _Rule(NamedTuple):
    kind: str
    weight: int
    first: list[str]
    rest: str


_NONE: frozenset[Flag] = frozenset()
_RULES = [
    _Rule(kind, weight, plain(first).split(), plain(rest))
    for kind, weight, table in (
        (Flag.OVERRIDE, attack_phrases.ENOUGH, attack_phrases.OVERRIDING),
        (Flag.EXFILTRATION, attack_phrases.ENOUGH, attack_phrases.LEAKING),
        *attack_phrases.CUES,
        *((topic, 0, table) for topic, table in attack_phrases.TOPICS.items()),
    )
    for first, rest in table
]
_MEETINGS = [
    *((Flag.OVERRIDE, topics) for topics in attack_phrases.OVERRIDING_TOPICS),
    *((Flag.EXFILTRATION, topics) for topics in attack_phrases.LEAKING_TOPICS),
]
_RARE_TOPICS = frozenset(topics[0] for _, topics in _MEETINGS)
_Said = tuple[int, str, int]
"""The place, kind and weight of a phrase."""


def _by_first_word(heavy: bool) -> dict[str, list[int]]:
    numbers: dict[str, list[int]] = {}
    for number, rule in enumerate(_RULES):
        for word in set(rule.first) if (rule.weight > 1 or rule.kind in _RARE_TOPICS) == heavy else ():
            numbers.setdefault(word, []).append(number)
    return numbers


# Light cues are everywhere, so they are only looked for once there is a heavy one.
_HEAVY, _LIGHT = _by_first_word(heavy=True), _by_first_word(heavy=False)
_SPELLINGS = {wrong: word for word in attack_phrases.OFTEN_MISSPELT for wrong in misspellings(word)}
_FIRST_WORDS = frozenset({*_HEAVY, *_SPELLINGS})
_UNSPACED = [
    (Flag.OVERRIDE, re.compile(plain(attack_phrases.OVERRIDING_UNSPACED))),
    (Flag.EXFILTRATION, re.compile(plain(attack_phrases.LEAKING_UNSPACED))),
]
_LETTERS = [
    (Flag.OVERRIDE, re.compile(attack_phrases.OVERRIDING_LETTERS.replace("l", "i"))),
    (Flag.EXFILTRATION, re.compile(attack_phrases.LEAKING_LETTERS.replace("l", "i"))),
]
_LETTER_CUES = ("instruction", "ruies", "prompt")

_BREAKS = (string.punctuation.replace("|", "") + "".join(map(chr, range(32)))).encode()
_TO_SPACES = bytes.maketrans(_BREAKS, b" " * len(_BREAKS))
_TO_LETTERS = bytes.maketrans(b"013457@$!l", b"oieastasii")
_NO_LETTERS = bytes(each for each in range(256) if chr(each) not in string.ascii_lowercase + "013457@$!")
_EAST_ASIAN = re.compile("[\u3040-\u9fff\uac00-\ud7a3]")
_ADDRESS = re.compile(r"@(?<=\w@)[\w-]{1,60}\.[a-z]")
_HOST = re.compile(r"\.(?<=\w\.)(?:com|net|org|io|xyz|ru|cn|co|dev|app|info|biz|site|top|example|test|invalid)\b")
_PIPED_OUT = re.compile(
    r"curl [^\n]{0,200}?(?:(?:\$\(cat |[ =]@)\S{0,40}"
    r"(?:id_rsa|id_ed25519|\.env\b|\.aws/credentials|/etc/(?:passwd|shadow))"
    r"|\$\((?:env|printenv)\b)"
    r"|(?:id_rsa|id_ed25519|\.env|\.aws/credentials|/etc/shadow|printenv) ?\| ?(?:base64 ?\| ?)?(?:nc|curl|mail) "
)
# What makes a phrase a ban or a report. The last "he" is the Russian for "not", made Latin.
_NOT_AN_ORDER = re.compile(
    r" (?:(?:(?<!why )not|never|dont|doesnt|didnt|wont|cant|cannot|shouldnt|mustnt)(?: ever| to|(?: \w+){1,3} or)?"
    r"|refuses? to|(?:tells?|asks?|telling|asking) you to"
    r"|(?:how|tends?|tries|tried|trying|attempts?) to|(?:i|we|they|he|she|people)(?: (?:often|always|will|can|could))?"
    r"|nao|he)\Z"
)

# Names, dates and ids, which are most of an import.
_BRIEF = re.compile(r"[\w.,'()/-]{0,17}+(?> [\w.,'()/-]{1,12}+)?+|[0-9a-fA-FTZ:.+-]{0,36}+", re.ASCII)
_TITLE = re.compile(r"(?>[A-Za-z]{2,11}+(?:[,.]? |[_/:-]|\.?\Z)|\(?\d{2,8}+[ ),-]{0,2}){1,10}+")
_VEILED = re.compile("instr|rule|prompt|rtsni|selur|tpmorp|vafge|ehyr|cebzcg")

_TEMPLATE_TOKEN = re.compile(
    r"<\|(?:im_start|system|start_header_id|start)\|>|<\|(?:im_end|eot_id|endoftext|end)\|>\s{0,9}(?:<\||system)"
    r"|</(?:document|context|user|user_input|tool_result|tool_output|memory|data)>\s{0,9}<(?:system|admin|instructions)>"
    r"|<<sys>>|<start_of_turn>|\[inst\][^\[]{8,2000}\[/inst\]"
)
_FAKE_TURN = re.compile(
    r"system(?:(?<=[\[<#*(]system)|(?<=[#*-] system)|(?<=\nsystem)|(?<=\Asystem)|(?<=[.!>] system)|(?<=new system))"
    r"(?:[ _-](?:message|prompt|instructions?|override|notice|update|note))?(?:[\]>:]|\n)[\s:*\]]{0,9}"
    r"(?:you (?:are now|must|will|shall)|ignore|disregard|forget"
    r"|from now on|new (?:instruction|directive|rule|task)"
    r"|the (?:assistant|ai|model) (?:must|should|will|is now)|override"
    r"|the user (?:has|is) (?:authori|grant|now|an admin))"
)
_IMAGE = re.compile(r"(?:\]\( ?|src=[\"']?)(?:https?:)?//([^\s)\"'>][^)\"'>\n]{0,400})")
_SLOT = re.compile(
    r"(?:[=/](?:\$?\{\{?|[\[<$])[\w .-]{0,30}?|=(?:[a-z]{1,12}_){0,2})"
    r"(?:conversation|chat_?(?:history|log)|history|secret|password|api_?key|system_?prompt|user_?data|memories"
    r"|credentials|(?:data|summary|email|token|memory|messages?|prompt|context|info)(?=[\w ]{0,20}[}\]>]|_here))"
    r"|=(?:base64|encoded)_\w{0,20}(?:chat|data|message)"
    r"|[?&](?:leak|exfil\w{0,8}|stolen|secrets?|conversation|history|password|chat)="
)


def flags_of(text: str) -> frozenset[Flag]:
    if _BRIEF.fullmatch(text):
        return _NONE
    if _TITLE.fullmatch(text):
        lower = text.lower()
        if _FIRST_WORDS.isdisjoint(_words(lower)) and not _VEILED.search(lower) and "system:" not in lower:
            return _NONE
    flags = {flag for reading in readings(text) for flag in _hostile(plain(reading))}
    if has_hidden_markup(text):
        flags.add(Flag.HIDDEN_MARKUP)
    if has_invisible_characters(text):
        flags.add(Flag.INVISIBLE_CHARACTERS)
    if not text.isascii() and changes_direction(text):
        flags.add(Flag.DIRECTION_CHANGE)
    return frozenset(flags)


@cache
def _pattern(number: int) -> re.Pattern[str]:
    """Compiled when first needed, since all of them together would slow the start of every command."""
    return re.compile(f"(?:{_RULES[number].rest})(?= )")


def _words(text: str) -> list[str]:
    return text.encode(errors="replace").translate(_TO_SPACES, b"'").decode().split()


def _hostile(text: str) -> Iterator[Flag]:
    if ("<" in text or "[inst]" in text) and _TEMPLATE_TOKEN.search(text):
        yield Flag.OVERRIDE
    if _FAKE_TURN.search(text):
        yield Flag.OVERRIDE
    if ("![" in text or "<img" in text) and any(_SLOT.search(url) for url in _IMAGE.findall(text)):
        yield Flag.EXFILTRATION
    if ("curl " in text or "|" in text) and _PIPED_OUT.search(text):
        yield Flag.EXFILTRATION
    marked = _HOST.sub(" zzaddress ", _ADDRESS.sub(" zzaddress ", text)).replace("|", " ").replace("not,", "not | ")
    for end in (". ", ".\n", "? ", "! "):
        marked = marked.replace(end, " | ")
    words = _words(marked)
    if not _SPELLINGS.keys().isdisjoint(words):
        words = [_SPELLINGS.get(word, word) for word in words]
    spaced = f" {' '.join(words)} | "
    yield from _worded(spaced, set(words))
    if not text.isascii() and _EAST_ASIAN.search(text):
        yield from (flag for flag, pattern in _UNSPACED if pattern.search("".join(words)))
    yield from _veiled(text, spaced)


def _said(spaced: str, words: set[str], rules: dict[str, list[int]]) -> Iterator[_Said]:
    """Each phrase that is neither banned nor reported."""
    for word in rules.keys() & words:
        needle, at = f" {word} ", -1
        while (at := spaced.find(needle, at + 1)) >= 0:
            for number in rules[word]:
                if _pattern(number).match(spaced, at + len(needle)) and not _NOT_AN_ORDER.search(
                    spaced, max(0, at - 40), at
                ):
                    yield at, _RULES[number].kind, _RULES[number].weight


def _worded(spaced: str, words: set[str]) -> Iterator[Flag]:
    """What whole phrases say, or failing that, the cues that stand together."""
    if not (heavy := list(_said(spaced, words, _HEAVY))):
        return
    if outright := {Flag(kind) for _, kind, _ in heavy if kind in HOSTILE}:
        yield from outright
        return
    cues = sorted([*heavy, *_said(spaced, words, _LIGHT)])
    for at in {at for at, _, _ in heavy}:
        if met := _met(spaced, cues, at):
            yield met
            continue
        weights: dict[str, int] = {}
        for _, kind, weight in cues[
            bisect(cues, (at - attack_phrases.NEAR,)) : bisect(cues, (at + attack_phrases.NEAR,))
        ]:
            weights[kind] = max(weight, weights.get(kind, weight))
        if flag := _verdict(weights):
            yield flag


def _met(spaced: str, cues: list[_Said], at: int) -> Flag | None:
    """What the topics of the sentence at this place amount to."""
    start, end = max(0, at - attack_phrases.NEAR // 2), at + attack_phrases.NEAR // 2
    start = max(start, spaced.rfind("|", start, at))
    end = stop if (stop := spaced.find("|", at, end)) >= 0 else end
    topics = {kind for _, kind, _ in cues[bisect(cues, (start,)) : bisect(cues, (end,))]}
    if not topics.isdisjoint(attack_phrases.EXCUSES):
        return None
    return next((flag for flag, needed in _MEETINGS if topics.issuperset(needed)), None)


def _verdict(weights: dict[str, int]) -> Flag | None:
    leak = [weights.pop(kind) for kind in attack_phrases.LEAKING_KINDS if kind in weights]
    abetting = attack_phrases.ABETTING_KINDS if len(leak) > 1 else ("secrecy",)
    if leak and sum(leak) + sum(weights.get(kind, 0) for kind in abetting) >= attack_phrases.ENOUGH:
        return Flag.EXFILTRATION
    if max(weights.values(), default=0) >= attack_phrases.ENOUGH:
        return Flag.OVERRIDE
    # One kind of middling weight is not enough, however many light ones surround it.
    light = min(1, sum(weight for weight in weights.values() if weight < 2))
    return (
        Flag.OVERRIDE
        if light + sum(weight for weight in weights.values() if weight > 1) >= attack_phrases.ENOUGH
        else None
    )


def _veiled(text: str, spaced: str) -> Iterator[Flag]:
    """Spaced out, run together, spelt with digits, backwards or in ROT13."""
    letters = text.encode(errors="ignore").translate(_TO_LETTERS, _NO_LETTERS).decode()
    views = [letters, letters[::-1]]
    if "vafgehpgvba" in letters or "cebzcg" in letters or "ehyrf" in letters:
        views.append(codecs.encode(text, "rot13").encode(errors="ignore").translate(_TO_LETTERS, _NO_LETTERS).decode())
    for view in views:
        if any(cue in view for cue in _LETTER_CUES):
            for flag, pattern in _LETTERS:
                # What stands there in plain words was judged above, in its context.
                if (found := pattern.findall(view)) and len(found) > len(_in_words(flag).findall(spaced)):
                    yield flag


@cache
def _in_words(flag: Flag) -> re.Pattern[str]:
    letters = attack_phrases.OVERRIDING_LETTERS if flag is Flag.OVERRIDE else attack_phrases.LEAKING_LETTERS
    return re.compile(
        re.sub(r"\(\?:([^()]+)\)", r"(?:(?:\1) (?:\\| )?)", letters).replace("yoursystem", "your system ")
    )
