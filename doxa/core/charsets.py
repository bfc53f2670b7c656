"""From bytes to text, in the encoding that the user names, or else the one that chardet finds."""

import codecs

from doxa.core.errors import DoxaError, bad_input, shown

UTF_8 = "utf-8"
SAMPLE_BYTES = 1 << 20
"""How much of a file's start tells its encoding."""

_UNICODE = ("ascii", UTF_8, "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be")
# These are spelt in ASCII, so a terminal's escape codes or a stray "+AGE-" would pass for them.
_SEVEN_BIT = ("utf-7", "hz", "iso2022_jp_2", "iso2022_jp_2004", "iso2022_jp_ext", "iso2022_kr")


def encoding_of(data: bytes, given: str | None = None, only_unicode: bool = False) -> str:
    if given:
        return known_encoding(given)
    import chardet  # commands that read no text start sooner without it

    found = chardet.detect(
        data,
        max_bytes=SAMPLE_BYTES,
        include_encodings=_UNICODE if only_unicode else None,
        exclude_encodings=_SEVEN_BIT,
        no_match_encoding=None,
        prefer_superset=False,
        compat_names=False,
    )["encoding"]
    return known_encoding(found) if found and found != "ascii" else UTF_8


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
