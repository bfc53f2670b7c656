"""Passages that an earlier release stored get this release's terms, once."""

import pytest

from doxa.language import words
from doxa.operations.spaces import reindex
from doxa.operations.spaces.upgrade import upgrade_spaces
from tests.support.backups import restored, saved
from tests.support.memory import Memory, said

KEY, LOG = "\U0001f511 Søren has the spare key.", "\U0001f6a8 The \x1b[1;31mdeadlock\x1b[0m is back."


def fill(memory):
    observations = [
        {"text": KEY},
        {"text": "\U0001f600 Nothing [much] to say. " * 60 + LOG},
        {"text": "\x1b[0m"},
        {"text": "Tidied up", "paths": ["src/smørrebrød.py"]},
    ]
    memory.record(said("Łukasz", "worksAt", "Mærsk"), observations=observations)


def indexed(memory):
    passages = memory.tamper("MATCH (p:Passage {space: $space}) RETURN p.words ORDER BY p.words")
    return passages, memory.tamper("MATCH (s:Space {name: $space}) RETURN s.passages, s.terms, s.termsVersion")


@pytest.mark.parametrize("through_backup", [False, True])
def test_an_older_space_ends_with_the_terms_of_a_new_one(database, memory, monkeypatch, through_backup):
    with monkeypatch.context() as earlier_release:
        earlier_release.setattr(words, "words", words.written_words)
        fill(memory)
    memory.tamper("MATCH (s:Space {name: $space}) REMOVE s.termsVersion")
    assert memory.hits("Who is Soren?") == memory.hits("deadlock") == []

    monkeypatch.setattr(reindex, "_PASSAGES_AT_ONCE", 2)
    if through_backup:
        backup = saved(memory)
        memory.mutate("dropSpace", "name")
        assert not restored(memory, backup).notices
    else:
        assert not list(upgrade_spaces(database, memory.space))
    fill(new := Memory(database))
    assert indexed(memory) == indexed(new) and memory.revision == 1 and not memory.verify()
    assert memory.hits("Who is Soren?") == [KEY] and memory.hits("deadlock")[0].endswith(LOG)

    with database.connect() as connection:
        assert not reindex.spaces_with_old_terms(connection, memory.space)
        reindex.reindex(connection, memory.space)  # as after an interruption
    assert indexed(memory) == indexed(new)
