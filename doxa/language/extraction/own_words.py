"""Which sentences of a message are the speaker's own, and meant: not code, quotation, pasted text or make-believe."""

import re

from doxa.core.text import fold
from doxa.language.extraction.tokens import HIDDEN
from doxa.language.sentences import Span, sentences

SENTENCE_CHARS = 1_000

MACHINES = frozenset(
    "assistant system tool developer function model ai bot chatbot chatgpt attachment unidentified".split()
)
"""Speakers whose words are evidence of nothing. An importer gives the last two to text that is nobody's own."""

_FOREIGN = re.compile(
    r"(?s:```.*?(?:```|\Z)|~~~.*?(?:~~~|\Z)|<!--.*?(?:-->|\Z)|\"\"\".*?(?:\"\"\"|\Z))"
    r"|(?s:<(?!user_query>)(?P<tag>[A-Za-z][\w-]{0,40})(?: [^<>\n]{0,200})?>(?<!<br>).*?(?:</(?P=tag)>|\Z))"
    r"|</?user_query>"
    r"|^(?: {0,3}>| {4}(?![ ]{0,8}[-*] )|\t|//|\|).*"
    r"|`[^`\n]*`"
    r"|(?<!\d)\"[^\"]*\"?|[\u201c\u201e][^\u201d\u201c\"]*[\u201d\u201c\"]?|\u00ab[^\u00bb]*\u00bb?"
    r"|(?<!\w)['\u2018](?=\w)(?>[^'\u2018\u2019\n]|(?<=\w)['\u2019](?=\w)){1,1000}+['\u2019](?!\w)",
    re.MULTILINE,
)

_WRITING = (
    r"(?:e-?mail|letter|message|text|post|tweet|note|essay|article|story|poem|song|lyrics|bio|biography|resume|cv|"
    r"profile|review|paragraph|passage|sentences?|transcript|script|dialogue|conversation|speech|draft|excerpt|quote|"
    r"example|sample|template|prompt|scenario|comment|reply|chapter|document|content|statement|log|output|data)s?"
)
_ASKING = (
    r"(?:^\W*|[,:;] ?|\b(?:please|pls|and|now|then|(?:can|could|would|will) you|you to|help me(?: to)?|let's|lets) )"
)
_REWORKING = r"(?:translate|proofread|rewrite|re-write|rephrase|reword|paraphrase|summari[sz]e)"
_SETS_A_SCENE = re.compile(
    rf"{_ASKING}(?:pretend|suppose|assume|imagine(?! (?:how|my|that[.!]))|act (?:as|like)|{_REWORKING}|repeat after|"
    rf"(?:write|draft|compose|generate|continue|complete|edit|correct|improve|polish|fix)\b.{{0,60}}\b{_WRITING})\b"
    r"|\b(?:role[- ]?play\w*|hypothetical\w*|let's say|lets say|let's play|in character|fictional|what if|"
    r"thought experiment|for the sake of argument|in (?:this|my|the) (?:story|novel|scenario|dream)|i (?:had a dream|"
    r"dream(?:t|ed) (?:that|i))|my (?:character|persona)|(?:my|the) plan(?::| is (?:simple|this))|"
    r"you(?: are|'re| will be) (?:now |playing )?(?:an?|my) "
    r"(?!\w+ (?:friend|help))|forwarded message|original message)"
    rf"|\b(?:here(?: is|'s| are)|this is|below is|the following|(?:got|received|found|read|check) this)\b.{{0,40}}"
    rf"\b{_WRITING}\b"
    rf"|\b(?:{_WRITING}|wrote|writes|said|says|sent(?: me)?|reads|this|following|below)\b[^:]{{0,60}}:\W*$"
    r"|^\W*(?:dear \w|(?:subject|from|to): |(?:example|e\.g\.|sample)\b[^:]{0,20}:)"
)
_PROSE = (
    r"(?:e-?mail|letter|message|text|post|note|essay|article|story|poem|bio|biography|r[eé]sum[eé]|cv|profile|"
    r"review|paragraph|passage|speech|draft|excerpt|statement|application|intro|introduction|listing|ad|reply)s?"
)
_REQUEST = re.compile(
    r"\?\W*$|\b(?:look (?:at|over)|take a look|check|review|(?<!\bi )read|"
    r"critique|rate|grade|feedback|thoughts|opinion|help|shorten|"
    r"answer|(?:reply|respond) to|sent|forwarded|shared|wrote|pasted|pasting|attached|attaching)\b"
)
_THIS_WRITING = re.compile(rf"\b(?:this|these|the following|the attached) (?:[\w'-]+ ){{0,3}}?{_PROSE}\b")
_SOME_WRITING = re.compile(
    rf"(?:\b(?:my|our|his|her|their|(?:at|on|over|check|review|read) (?:an?|the))|'s) "
    rf"(?:[\w'-]+ ){{0,3}}?{_PROSE}\b|"
    r"\b(?:(?:at|of|on|to|over|about|check|review|read|me) this\W*$|(?:does|is) this (?:sound|read|ok|okay|too)\b)|"
    r"\b(?:(?:take|have) a look|thoughts|feedback)\W*$"
)
_GREETS_A_READER = re.compile(r"to whom it may concern|hiring (?:manager|team|committee),\W*$")
_DISOWNS_ALL = re.compile(
    rf"\b{_REWORKING} (?:this|that|it|the above)\b(?![^:]{{0,60}}:)|\b(?:the|text|sentence) above\b|"
    r"\bnone of (?:this|that) is true|\bi made (?:this|that|it) (?:all )?up"
)
_TAKES_BACK = re.compile(
    r"\W*(?:(?:lol|haha|ha|nah|no|ok|well|i'm|i am|i was)\W+){0,3}"
    r"(?:jk|j/k|(?:just |only )?(?:kidding|joking)|not really|i wish\W*$|as if\W*$|yeah,? right|scratch that|"
    r"in my dreams|not\W*$|(?:that's|that is) (?:a lie|not true|what \w+ (?:said|wrote)))"
)
_LABEL = re.compile(r"[\s*_#\[-]*(?:[\d:/\]-]+ )?([^\W\d][\w.]*(?: [\w.]+){0,2})[*_\]]*:(?!//)")
_OWN_LABEL = re.compile(
    r"\b(?:update|correction|news|fyi|btw|note|ps|p\.s\.?|edit|context|background|fact|reminder|remember|me|also|"
    r"actually|record|thing|way|info|up|sorry|reference)$"
)


def by_machine(speaker: str | None, metadata: object) -> bool:
    """An importer puts the role of a speaker who has a name into the metadata, and a user may be called Ai."""
    role = fold(str(metadata.get("role"))) if isinstance(metadata, dict) else None
    return role in MACHINES or (role != "user" and fold(speaker or "") in MACHINES)


def without_quotations(text: str) -> str:
    """With code and quotations blanked out."""
    return _FOREIGN.sub(_blank, text)


def _blank(found: re.Match[str]) -> str:
    """A single name in backticks is a word like any other. Cursor wraps its user's own words in a tag."""
    if found[0].endswith("user_query>") and not found["tag"]:
        return "\n" * len(found[0])
    return f" {found[0][1:-1]} " if re.fullmatch(r"`[\w.+#-]+`", found[0]) else HIDDEN * len(found[0])


def own_sentences(text: str) -> list[Span]:
    """Of a text that `without_quotations` gave.

    What follows the setting of a scene, or a request to write or to read, belongs to that and is left out.
    """
    own: list[Span] = []
    labelled, previous = False, 0
    for start, end in sentences(text, _wraps):
        said = text[start : min(end, start + SENTENCE_CHARS)].lower().replace("\u2019", "'")
        labelled, previous = labelled and text.count("\n", previous, start) < 2, end
        if _DISOWNS_ALL.search(said):
            return []
        if _SETS_A_SCENE.search(said) or _GREETS_A_READER.search(said):
            break
        if _hands_over(said, text, end):
            return _before_pasted(own, text, (start, end))
        if (label := _LABEL.match(said)) and not _OWN_LABEL.search(label[1]) and not label[1].startswith("i "):
            labelled = True  # a line of someone's dialogue, or a field of a form
        if _TAKES_BACK.match(said):
            del own[-1:]
        elif not labelled and end - start <= SENTENCE_CHARS:
            own.append((start, end))
    return own


def _hands_over(said: str, text: str, end: int) -> bool:
    """Whether a sentence puts a piece of writing before its reader, with no quotation marks to show where that is."""
    this = _THIS_WRITING.search(said)
    if not (this or _SOME_WRITING.search(said)) or not _REQUEST.search(said):
        return False
    rest = text[end : end + SENTENCE_CHARS]
    if rest.lstrip().startswith(HIDDEN):
        return False
    # "Can you help with my CV? I work at Acme." goes on in the speaker's own words.
    return bool(this) or (bool(rest.strip()) and "\n" in rest[: len(rest) - len(rest.lstrip())])


def _before_pasted(own: list[Span], text: str, request: Span) -> list[Span]:
    """The writing follows the request. If no paragraph does, it is what stands above the request's own."""
    start, end = request
    paragraph = text.rfind("\n\n", 0, start)
    is_last = "\n" not in text[end:].rstrip()
    return [*(span for span in own if not is_last or span[0] > paragraph), request]


def _wraps(before: str, after: str) -> bool:
    return after.isalnum() and before not in ":" + HIDDEN
