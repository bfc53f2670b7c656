"""Regular expressions must mean the same on every Python that Doxa supports.

In early releases of 3.11, such as Debian 12's 3.11.2, `(?:...)*+` keeps what a failed last round had consumed.
`(?>...)*+` means the same, and is right there too.
"""

import importlib
import pkgutil
import re
from re import _parser

import pytest

import doxa
import doxa_client

_SAFE = {_parser.ATOMIC_GROUP, _parser.IN, _parser.ANY, _parser.LITERAL, _parser.NOT_LITERAL}


def unsafe(part):
    if not isinstance(part, list | tuple | _parser.SubPattern):
        return False
    if len(part) == 2 and part[0] is _parser.POSSESSIVE_REPEAT:
        repeated = part[1][2]
        if len(repeated) > 1 or repeated[0][0] not in _SAFE:
            return True
    return any(map(unsafe, part))


def patterns_in(value):
    if isinstance(value, re.Pattern):
        yield value
    elif isinstance(value, list | tuple | dict):
        for each in value.values() if isinstance(value, dict) else value:
            yield from patterns_in(each)


@pytest.mark.parametrize(
    ("pattern", "found"),
    [("(?:ab)*+", True), ("x(a|(?:b|cd){1,3}+)", True), ("(a)++", True), ("(?>ab)*+", False), ("[ab]++(ab)*", False)],
)
def test_the_check_finds_a_possessive_group(pattern, found):
    assert unsafe(_parser.parse(pattern)) == found


def test_only_atomic_groups_are_repeated_possessively():
    with_torch = ("doxa.models.torch_model", "doxa.models.conversion")  # which have no patterns
    left_out = ("doxa.__main__", *with_torch)
    names = [each.name for each in pkgutil.walk_packages(doxa.__path__, "doxa.") if each.name not in left_out]
    names += [each.name for each in pkgutil.iter_modules(doxa_client.__path__, "doxa_client.") if not each.ispkg]
    modules = [importlib.import_module(name) for name in names]
    patterns = {each for module in modules for each in patterns_in(list(vars(module).values()))}
    assert len(patterns) > 100
    assert [each.pattern for each in patterns if unsafe(_parser.parse(each.pattern, each.flags))] == []
