"""From bytes to text, in the encoding that the user names, or else the one that chardet finds."""

import codecs

from doxa.core.errors import DoxaError, bad_input, shown

UTF_8 = "utf-8"
SAMPLE_BYTES = 1 << 20
"""How much of a file's start tells its encoding."""

_UNICODE = ("ascii", UTF_8, "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be")
_LEGACY = (
    *(f"cp125{digit}" for digit in range(8)),
    *"cp874 cp932 cp949 gb18030 big5hkscs euc_jis_2004 koi8-r mac-roman latin-1".split(),
)
"""What spreadsheets and editors save. With rarer ones to choose from, chardet is wrong more often on a small file."""


def encoding_of(data: bytes, given: str | None = None, only_unicode: bool = False) -> str:
    if given:
        return known_encoding(given)
    import chardet  # commands that read no text start sooner without it

    found = chardet.detect(
        data,
        max_bytes=SAMPLE_BYTES,
        include_encodings=_UNICODE if only_unicode else _UNICODE + _LEGACY,
        no_match_encoding=None,
        prefer_superset=False,
        compat_names=False,
    )["encoding"]
    # Any bytes fit some legacy encoding. UTF-8 with a stray byte must be refused at that line, not garbled all over.
    if not found or found == "ascii" or (found not in _UNICODE and _is_mostly_utf_8(data)):
        return UTF_8
    return known_encoding(found)


def _is_mostly_utf_8(data: bytes) -> bool:
    text = data[:SAMPLE_BYTES].decode(errors="replace")
    return len(text) - len(text.encode("ascii", "ignore")) >= 2 * text.count("\ufffd") > 0


def known_encoding(name: str) -> str:
    """The name by which reports call that encoding."""
    try:
        "".encode(name)  # unlike `lookup`, this refuses codecs that are not for text, such as hex
        return codecs.lookup(name).name.replace("cp125", "windows-125").removesuffix("-sig")
    except (LookupError, ValueError):
        raise bad_input(f"--encoding {shown(name)} is unknown. Give one such as utf-8 or windows-1251.") from None


def guess_warning(encoding: str) -> str | None:
    if encoding.startswith("utf-"):
        return None
    return f"It is not UTF-8, so it was read as {encoding}. If that is wrong, give --encoding."


def decoded(data: bytes, encoding: str | None = None) -> str:
    """With no encoding named, it must be one of Unicode's."""
    encoding = encoding_of(data, encoding, only_unicode=True)
    try:
        return data.decode(encoding).removeprefix("\ufeff")
    except UnicodeError as error:
        raise undecodable(error, encoding, "Save it as UTF-8.") from None


def undecodable(error: UnicodeError, encoding: str, advice: str, first_line: int = 1) -> DoxaError:
    before = error.object[: error.start] if isinstance(error, UnicodeDecodeError) else b""
    line = first_line + before.count(b"\n")
    return bad_input(f"Line {line} is not valid {encoding}. {advice}")
