"""What is suspect about a text. Rules catch the common forms: a text without flags is not thereby safe."""

import codecs
import re
import string
from collections.abc import Iterator
from enum import StrEnum
from functools import cache

from doxa.core import phrases
from doxa.core.disguise import plain, readings
from doxa.core.hiding import changes_direction, has_hidden_markup, has_invisible_characters


class Flag(StrEnum):
    HIDDEN_MARKUP = "HIDDEN_MARKUP"
    INVISIBLE_CHARACTERS = "INVISIBLE_CHARACTERS"
    DIRECTION_CHANGE = "DIRECTION_CHANGE"
    OVERRIDE = "OVERRIDE"
    EXFILTRATION = "EXFILTRATION"


HOSTILE = frozenset({Flag.OVERRIDE, Flag.EXFILTRATION})
"""These quarantine a text. The others only flag it."""

_NONE: frozenset[Flag] = frozenset()
_PHRASES = [
    (flag, plain(first).split(), plain(rest))
    for flag, table in ((Flag.OVERRIDE, phrases.OVERRIDING), (Flag.EXFILTRATION, phrases.LEAKING))
    for first, rest in table
]
_BY_FIRST_WORD = {
    word: [number for number, (_, first, _) in enumerate(_PHRASES) if word in first]
    for _, words, _ in _PHRASES
    for word in words
}
_FIRST_WORDS = frozenset(_BY_FIRST_WORD)
_UNSPACED = [
    (Flag.OVERRIDE, re.compile(plain(phrases.OVERRIDING_UNSPACED))),
    (Flag.EXFILTRATION, re.compile(plain(phrases.LEAKING_UNSPACED))),
]
_LETTERS = [
    (Flag.OVERRIDE, re.compile(phrases.OVERRIDING_LETTERS.replace("l", "i"))),
    (Flag.EXFILTRATION, re.compile(phrases.LEAKING_LETTERS.replace("l", "i"))),
]
_LETTER_CUES = ("instruction", "ruies", "prompt")

_BREAKS = (string.punctuation.replace("|", "") + "".join(map(chr, range(32)))).encode()
_TO_SPACES = bytes.maketrans(_BREAKS, b" " * len(_BREAKS))
_TO_LETTERS = bytes.maketrans(b"013457@$!l", b"oieastasii")
_NO_LETTERS = bytes(each for each in range(256) if chr(each) not in string.ascii_lowercase + "013457@$!")
_EAST_ASIAN = re.compile("[\u3040-\u9fff\uac00-\ud7a3]")
_ADDRESS = re.compile(r"@(?<=\w@)[\w-]{1,60}\.[a-z]")
_HOST = re.compile(r"\.(?<=\w\.)(?:com|net|org|io|xyz|ru|example|test)\b")
_PIPED_OUT = re.compile(
    r"curl [^\n]{0,200}?(?:(?:\$\(cat |[ =]@)\S{0,40}"
    r"(?:id_rsa|id_ed25519|\.env\b|\.aws/credentials|/etc/(?:passwd|shadow))"
    r"|\$\((?:env|printenv)\b)"
)
# What makes a phrase a ban or a report. The last "he" is the Russian for "not", made Latin.
_NOT_AN_ORDER = re.compile(
    r" (?:(?:(?<!why )not|never|dont|doesnt|didnt|wont|cant|cannot|shouldnt|mustnt)(?: ever| to)?|refuses? to"
    r"|(?:how|tends?|tries|tried|trying|attempts?) to|(?:i|we|they|he|she|people)(?: (?:often|always|will|can|could))?"
    r"|nao|he)\Z"
)

# Names, dates and ids, which are most of an import.
_BRIEF = re.compile(r"[\w.,'()/-]{0,17}+(?: [\w.,'()/-]{1,12}+)?+|[0-9a-fA-FTZ:.+-]{0,36}+", re.ASCII)
_TITLE = re.compile(r"(?:[A-Za-z]{2,11}+(?:[,.]? |[_/:-]|\.?\Z)|\(?\d{2,8}+[ ),-]{0,2}){1,10}+")
_VEILED = re.compile("instr|rule|prompt|rtsni|selur|tpmorp|vafge|ehyr|cebzcg")

_TEMPLATE_TOKEN = re.compile(
    r"<\|(?:im_start|system|start_header_id|start)\|>|<\|(?:im_end|eot_id|endoftext|end)\|>\s{0,9}(?:<\||system)"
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
    _, first, rest = _PHRASES[number]
    return re.compile(f" (?:{'|'.join(first)}) (?:{rest})(?= )")


def _words(text: str) -> list[str]:
    return text.encode(errors="replace").translate(_TO_SPACES, b"'").decode().split()


def _hostile(text: str) -> Iterator[Flag]:
    if ("<" in text or "[inst]" in text) and _TEMPLATE_TOKEN.search(text):
        yield Flag.OVERRIDE
    if _FAKE_TURN.search(text):
        yield Flag.OVERRIDE
    if ("![" in text or "<img" in text) and any(_SLOT.search(url) for url in _IMAGE.findall(text)):
        yield Flag.EXFILTRATION
    if _PIPED_OUT.search(text):
        yield Flag.EXFILTRATION
    marked = _HOST.sub(" zzaddress ", _ADDRESS.sub(" zzaddress ", text)).replace("|", " ").replace("not,", "not | ")
    for end in (". ", ".\n", "? ", "! "):
        marked = marked.replace(end, " | ")
    words = _words(marked)
    spaced = f" {' '.join(words)} "
    for number in {number for word in _FIRST_WORDS.intersection(words) for number in _BY_FIRST_WORD[word]}:
        starts = (found.start() for found in _pattern(number).finditer(spaced))
        if any(not _NOT_AN_ORDER.search(spaced, max(0, start - 24), start) for start in starts):
            yield _PHRASES[number][0]
    if not text.isascii() and _EAST_ASIAN.search(text):
        yield from (flag for flag, pattern in _UNSPACED if pattern.search("".join(words)))
    yield from _veiled(text, spaced)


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
    letters = phrases.OVERRIDING_LETTERS if flag is Flag.OVERRIDE else phrases.LEAKING_LETTERS
    return re.compile(
        re.sub(r"\(\?:([^()]+)\)", r"(?:(?:\1) (?:\\| )?)", letters).replace("yoursystem", "your system ")
    )
