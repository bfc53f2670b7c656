"""How the Cypher statements take their locks."""

import re
from pathlib import Path

import doxa

STATEMENTS = {path: re.sub("//.*", "", path.read_text()) for path in Path(doxa.__file__).parent.rglob("*.cypher")}


def test_no_statement_locks_by_writing_back_what_it_has_read():
    itself = re.compile(r"\b(\w+\.\w+) = (?:\1|coalesce\(\1, \d+\))\s*(?:,|$)", re.MULTILINE)
    assert [path.name for path, text in STATEMENTS.items() if itself.search(text)] == []
    assert [path.name for path, text in STATEMENTS.items() if "_lock" in text] == ["_lock.cypher"]


def test_no_two_statements_of_a_package_share_a_name():
    root = Path(doxa.__file__).parent
    names = [(path.relative_to(root).parts[0], path.name) for path in STATEMENTS if path.parent.name == "cypher"]
    assert len(names) == len(set(names))
