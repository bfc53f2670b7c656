"""A command as one line for the shell that an agent runs hooks with: sh, or on Windows PowerShell."""

import re
import shlex
from collections.abc import Mapping, Sequence

from doxa.core.errors import bad_input, shown

_PLAIN_WORD = re.compile(r"-{0,2}[A-Za-z]+")
_SINGLE_QUOTE = re.compile("['\u2018-\u201b]")
"""PowerShell takes typographic quotes for plain ones."""
_GARBLED = re.compile(r'"|\s.*\\$|^--%$')
"""Windows PowerShell 5.1 does not escape the first two for a program, and the last is an instruction even in quotes."""


def for_sh(words: Sequence[str], env: Mapping[str, str]) -> str:
    settings = [f"{name}={value}" for name, value in env.items()]
    return shlex.join(["env", *settings, *words] if env else words)


def for_powershell(words: Sequence[str], env: Mapping[str, str]) -> str:
    """A single call, since Cursor puts it after a pipe. So `env` is set inside the expression for the program."""
    program, *arguments = words
    if garbled := next(filter(_GARBLED.search, arguments), None):
        raise bad_input(f"PowerShell cannot pass {shown(garbled)} to a hook unchanged. Choose a plainer name.")
    settings = "".join(f"$env:{name} = {_quoted(value)}; " for name, value in env.items())
    called = f"$({settings}{_quoted(program)})" if env else _quoted(program)
    return " ".join(["&", called, *(each if _PLAIN_WORD.fullmatch(each) else _quoted(each) for each in arguments)])


def _quoted(text: str) -> str:
    return "'" + _SINGLE_QUOTE.sub(r"\g<0>\g<0>", text) + "'"
