"""From bytes to text, in the encoding that their start shows."""

import codecs
import re

from doxa.core.errors import bad_input

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)
# A declaration that can be read as ASCII is wrong if it says UTF-16, as those from .NET often do.
_XML_DECLARATION = re.compile(rb"""\s*<\?xml[^>]*encoding\s*=\s*["'](?!(?i:utf))([\w.-]+)""")


def encoding_of(start: bytes) -> str:
    """By its byte-order mark, the zeros of UTF-16 or an XML declaration; else UTF-8."""
    for mark, encoding in _MARKS:
        if start.startswith(mark):
            return encoding
    for encoding, zeros in (("utf-16-le", start[1:16:2]), ("utf-16-be", start[0:16:2])):
        if len(zeros) > 1 and not any(zeros):
            return encoding
    if not (declared := _XML_DECLARATION.match(start)):
        return "utf-8"
    encoding = declared[1].decode()
    try:
        "<".encode(encoding)
    except (LookupError, UnicodeError):
        raise bad_input(f"It names the unknown encoding {encoding}. Save it as UTF-8.") from None
    return encoding


def decoded(data: bytes) -> str:
    encoding = encoding_of(data)
    try:
        return data.decode(encoding).removeprefix("\ufeff")
    except UnicodeError as error:
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise bad_input(f"line {line} is not {encoding.upper()}. Save it as UTF-8.") from None
