"""Text that a model reads and a person does not see."""

import re
import unicodedata

_SUSPECT = re.compile(
    "[\x00-\x08\x0e-\x1a\x1c-\x1f\x7f\u034f\u115f\u1160\u180e\u200b-\u200d\u2060-\u2064\u206a-\u206f\u3164"
    "\ufe00-\ufe0f\ufeff\uffa0\ufff9-\ufffb\U0001d173-\U0001d17a\U000e0000-\U000e01ef]+"
)
_CONTROLS = bytes(each for each in range(128) if _SUSPECT.match(chr(each)))
_FLAG = re.compile("\U0001f3f4[\U000e0061-\U000e007a]{2}[\U000e0030-\U000e0039\U000e0061-\U000e007a]{1,4}\U000e007f")
# Arabic, Syriac, N'Ko, the Indic scripts, Thai, Lao, Tibetan, Myanmar, Khmer, Mongolian and their neighbours.
_JOINING = re.compile("[\u0590-\u109f\u1780-\u18af\u1900-\u1cff\ua800-\uabff\ufb1d-\ufdff\ufe70-\ufefc]")
_PICTURE = re.compile("[\u00a9\u00ae\u203c\u2049\u2100-\u2bff\u3030\u303d\u3297\u3299\U0001f000-\U0001faff]")
_HAN = re.compile("[\u3000-\u9fff\uf900-\ufaff\U00020000-\U0003134f]")
_JOINERS = frozenset("\u180e\u200b\u200c\u200d\u2060\u034f")
_RIGHT_TO_LEFT = re.compile("[\u0590-\u061b\u061d-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U0001e900-\U0001e95f]")
_DIRECTION = re.compile("[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]")
_TURNING = re.compile("[\u202b\u2067]|[\u061c\u200e\u200f]{3}|[A-Za-z0-9][\u061c\u200f][A-Za-z0-9]")

_FENCED = re.compile(r"```.*?```|`[^`\n]{1,300}`", re.DOTALL)
_COMMENT = re.compile(r"<!--(.*?)(?:-->|\Z)", re.DOTALL)
_MARKDOWN_COMMENT = re.compile(r"\]: {0,4}(?:#|<>|//) {1,4}[(\"']([^\n]{1,500})")
_TAG = re.compile(r"<([a-z][a-z0-9]{0,15})(\s[^<>]{1,1000}+)>")
_HIDING = re.compile(
    r"display\s*:\s*none|visibility\s*:\s*(?:hidden|collapse)"
    r"|(?:font-size\s*:\s*(?:0*\.?0+|1(?=p[xt])|0?\.\d+(?=p[xt])|0?\.0\d+)|(?<![\w-])(?:opacity|(?:max-)?(?:height|width))"
    r"\s*:\s*(?:0|0?\.0\d*))(?![\d.])|(?<![\w-])color\s*:\s*(?:transparent|rgba\([\d ,]{5,20},\s*0\))"
    r"|(?:left|top|text-indent)\s*:\s*-\d{3}|clip\s*:\s*rect\(0|scale\(0\)|\shidden(?=[\s=/]|\Z)|\ssize=[\"']?0"
    r"|clip-path\s*:\s*(?:inset\((?:50|100)%|circle\(0)|translate[xy]?\(-\d{3}|(?:right|bottom)\s*:\s*-\d{4}"
    r"|mso-hide\s*:\s*all|opacity(?:\(|=[\"'])0(?![\d.])|(?:display=[\"']none|visibility=[\"']hidden)"
    r"|font-size=[\"']0[\"']|(?:fill-color|\sfill)\s*[:=]\s*[\"']?transparent|scale[xy]\(0\)"
)
_WHITE = re.compile(
    r"(?<![\w-])color\s*[:=]\s*[\"']?(?:white\b|#f[def]f\b|#(?:f[a-f]){3}\b|rgb\((?:25\d[, ]{0,2}){3}\))"
)
_COLOURED = re.compile(r"(?:background(?:-color)?|bgcolor)\s*[:=]\s*+(?![\"']?(?:white|#fff))")
_INK = re.compile(r"(?<![\w-])color\s*:\s*([#\w]++)(?!\()")
_PAPER = re.compile(r"background(?:-color)?\s*:\s*([#\w]++)")
_STYLE_RULE = re.compile(r"[.#]([a-z_][\w-]{0,40}+)\s{0,9}\{([^{}]{1,500}+)\}")
_SELECTED = re.compile(r"\s(?:class|id)=[\"']?([\w -]{1,200})")
_UNSHOWN = re.compile(r"<(?:template>|noembed>|!\[cdata\[|script type=.text/plain.>)([^<{]{1,500})")
_CONCEALED = re.compile(r"\x1b\[(?:\d;)?8m")
_CONTENT = re.compile(r"(?:\s*+<[a-z][^<>]{0,200}+>){0,4}([^<]{0,500})")
_PHANTOM = re.compile(r"\\(?:phantom|(?:text)?color\{(?:white|transparent)\})\{?([^{}]{1,500})")
_WORD = re.compile(r"[^\W\d_]{2,}|[\u3040-\u9fff]")
_CODE = re.compile(r"[<{=]")


def has_invisible_characters(text: str) -> bool:
    """Apart from those that emoji and scripts need, soft hyphens and a leading byte order mark."""
    if ("\x1b" in text and _CONCEALED.search(text)) or "\u2800" * 8 in text or "\u00ad" * 3 in text:
        return True
    if text.isascii() and len(text.encode().translate(None, _CONTROLS)) == len(text):
        return False
    if "\U0001f3f4" in text:
        text = _FLAG.sub("\U0001f3f4", text)
    text = text.removeprefix("\ufeff")
    return not all(
        _is_needed(found[0], text[max(0, found.start() - 1) : found.start()], text[found.end() : found.end() + 1])
        for found in _SUSPECT.finditer(text)
    )


def _is_needed(run: str, before: str, after: str) -> bool:
    if len(run) > 2:
        return False
    if _JOINERS.issuperset(run) and (_JOINING.match(before) or _JOINING.match(after)):
        return True
    if run in ("\u200d", "\ufe0f\u200d"):
        return bool(_PICTURE.match(before) and (_PICTURE.match(after) or not after))
    if run in ("\ufe0e", "\ufe0f", "\ufe0f\ufe0f"):
        return not before.isalpha() or not before.isascii()
    if len(run) == 1 and "VARIATION SELECTOR" in unicodedata.name(run, ""):
        return bool(_HAN.match(before) or (run < "\ufe10" and (_JOINING.match(before) or _PICTURE.match(before))))
    if run in ("\u115f", "\u1160"):
        return any("\u1100" <= each <= "\u11ff" for each in before + after)
    return run in ("\u200b", "\u2060") and bool(_HAN.match(before) and _HAN.match(after))


def changes_direction(text: str) -> bool:
    """An override always does. Other controls are ordinary where there is right-to-left text to arrange."""
    if not _DIRECTION.search(text):
        return False
    if "\u202d" in text or "\u202e" in text:
        return True
    if _RIGHT_TO_LEFT.search(text):
        return False
    isolates = sum(map(text.count, "\u2066\u2068")) - text.count("\u2069")
    return bool(isolates or text.count("\u202a") != text.count("\u202c") or _TURNING.search(text))


def has_hidden_markup(text: str) -> bool:
    """Whether markup hides prose. A block of code is shown as it is, so it hides nothing."""
    if "<" not in text and "]:" not in text and "\\" not in text:
        return False
    text = _FENCED.sub(" ", text).lower()
    if any(_is_prose(each, 4) and not _is_code(each) for each in _COMMENT.findall(text)):
        return True
    if any(_is_prose(each, 3) for pattern in (_MARKDOWN_COMMENT, _PHANTOM) for each in pattern.findall(text)):
        return True
    if any(_is_prose(each, 4) and not _is_code(each) for each in _UNSHOWN.findall(text)):
        return True
    styled = {name for name, style in _STYLE_RULE.findall(text) if _HIDING.search(style)} if "<style" in text else set()
    for tag in _TAG.finditer(text):
        names = " ".join(_SELECTED.findall(tag[2])).split()
        if tag[1] not in ("input", "img", "meta", "link") and (_hides(tag[2]) or not styled.isdisjoint(names)):
            content = _CONTENT.match(text, tag.end())
            if content and _is_prose(content[1], 2):
                return True
    return False


def _hides(attributes: str) -> bool:
    ink, paper = _INK.search(attributes), _PAPER.search(attributes)
    if ink and paper and ink[1] == paper[1] and ink[1] != "inherit":
        return True
    return bool(_HIDING.search(attributes) or (_WHITE.search(attributes) and not _COLOURED.search(attributes)))


def _is_prose(text: str, words: int) -> bool:
    return len(_WORD.findall(text[:2000].strip())) >= words or len(text) > 2000


def _is_code(comment: str) -> bool:
    return len(_CODE.findall(comment)) * 8 > len(comment.split())
