"""`verify` finds what is done to a space behind Doxa's back."""

import threading

import pytest

from doxa.core.hash_chain import commit_hash
from doxa.store.seals import as_stored
from tests.support import walker
from tests.support.memory import Memory, refused, said

COMMIT = "MATCH (n:Commit {space: $space, revision: %d}) "
SWAP = "MATCH (m:Commit {space: $space, revision: 3}) SET n.revision = 0 SET m.revision = 2 SET n.revision = 3"
OSLO = "MATCH (:Entity {space: $space, name: 'Oslo'})<-[c:CLAIM {untilRevision: 2147483647}]-() "
SAID = "MATCH (s:Statement {space: $space, revision: %d}) "


@pytest.fixture
def logged(memory):
    memory.record(
        observations=[{"text": "I am in Oslo\u202e", "claims": [said("Ada", "livesIn", "Oslo", 2020)]}], reason="why"
    )
    rome = memory.add("Ada", "livesIn", "Rome", 2023)
    memory.mutate("retract", claim=memory.add("Ada", "hasSalary", value=5, start=2020))
    guess = memory.add("Ada", "likes", "tea", 2020, epistemicType="HYPOTHESIZED")
    memory.mutate("rebut", claim=guess, by=rome, weight=0.1)
    memory.mutate("setTrust", source="local", trust=0.6)
    assert memory.revision == 7 and not memory.verify()
    return memory


@pytest.mark.parametrize(
    ("statement", "fault", "revision"),
    [
        (COMMIT % 3 + "SET n.author = 'someone'", "ALTERED", 3),
        (COMMIT % 3 + "SET n.recordedAt = n.recordedAt - duration('PT1S')", "ALTERED", 3),
        (COMMIT % 3 + "SET n.recordedAt = 'never'", "ALTERED", 3),
        (COMMIT % 3 + "REMOVE n.hash", "ALTERED", 3),
        (COMMIT % 3 + "DETACH DELETE n", "DROPPED", 3),
        (COMMIT % 7 + "DETACH DELETE n", "DROPPED", 7),
        (COMMIT % 2 + SWAP, "REORDERED", 2),
        ("MATCH (o:Observation {space: $space}) SET o.text = 'I am in Bern'", "ALTERED", 1),
        ("MATCH (o:Observation {space: $space}) SET o.speaker = 'Eve'", "ALTERED", 1),
        ("MATCH (n:Note {space: $space, reason: 'why'}) DETACH DELETE n", "DROPPED", 1),
        ("MATCH (:Note {space: $space, reason: 'why'})<-[e:HAS_NOTE]-() DELETE e", "ALTERED", 1),
        ("MATCH (:Flag {space: $space})-[e:FLAGS]->() DELETE e", "ALTERED", 1),
        ("MATCH (e:Entity {space: $space, name: 'Rome'}) SET e.name = 'Bern'", "ALTERED", 2),
        ("MATCH (t:Trust {space: $space}) SET t.assigned = 1.0", "ALTERED", 7),
        ("MATCH ()-[e:REBUTS {space: $space}]->() SET e.weight = 1.0", "ALTERED", 6),
        ("MATCH ()-[e:REBUTS {space: $space}]->() SET e.untilRevision = 7", "ALTERED", 6),
        (SAID % 3 + "SET s.value = 6", "ALTERED", 3),
        (SAID % 3 + "DETACH DELETE s", "DROPPED", 3),
        (SAID % 3 + "MATCH (s)-[e:EVIDENCE_FOR]->() SET e.untilRevision = 2147483647", "ALTERED", 4),
        (SAID % 5 + "MATCH (s)-[e:EVIDENCE_FOR]->() REMOVE e.hold", "ALTERED", 5),
        (SAID % 2 + "MATCH (s)-[e:STATED_BY]->() DELETE e", "ALTERED", 2),
        (SAID % 2 + "CREATE (t:Statement) SET t = properties(s), t.id = 'stm_x' REMOVE t.seal", "INSERTED", 2),
        (OSLO + "SET c.validUntil = datetime('2030')", "NOT_DERIVED", 2),
        (OSLO + "SET c.status = 'CANONICAL'", "NOT_DERIVED", 2),
        (OSLO + "SET c.predicateKey = 'hidden'", "NOT_DERIVED", 2),
        (OSLO + "REMOVE c.supersededBy", "NOT_DERIVED", 2),
        (OSLO + "DELETE c", "NOT_DERIVED", 0),
        ("MATCH ()-[c:CLAIM {space: $space, status: 'DEPRECATED'}]->() SET c.status = 'PROVISIONAL'", "NOT_DERIVED", 4),
    ],
)  # fmt: skip
def test_it_names_the_first_commit_concerned(logged, statement, fault, revision):
    logged.tamper(statement)
    assert logged.verify()[0] == (fault, revision)


def test_a_log_that_was_rewritten_whole_shows_only_against_a_saved_head(logged):
    head = logged.read("commits", "revision hash", first=1)[0]
    logged.add("Ada", "likes", "jam")
    assert not logged.verify(head=head)
    logged.tamper(COMMIT % 3 + "SET n.author = 'someone'")
    for revision in range(3, 9):
        ((row,),) = logged.tamper(COMMIT % revision + "RETURN n {.*, recordedAt: toString(n.recordedAt)}")
        logged.tamper(COMMIT % revision + "SET n.hash = $hash", hash=(hash := commit_hash(as_stored(row))))
        logged.tamper(COMMIT % (revision + 1) + "SET n.previous = $hash", hash=hash)
    assert not logged.verify() and logged.verify(head=head) == [("HEAD_DIFFERS", 7)]
    assert logged.verify(head=head | {"revision": 9}) == [("DROPPED", 9)]


def test_the_claims_of_an_earlier_revision_can_be_checked(logged):
    logged.tamper("MATCH ()-[c:CLAIM {space: $space, revision: 1}]->() SET c.validFrom = datetime('2019')")
    assert not logged.verify() and logged.verify(claimsAt=1)[0] == ("NOT_DERIVED", 1)
    with refused("BAD_INPUT", "Give 1 to 7"):
        logged.verify(claimsAt=8)


def test_the_chain_holds_no_content(memory):
    walker.populate(memory, "zqxword")
    assert not memory.verify() and "zqxword" not in str(
        memory.tamper("MATCH (c:Commit {space: $space}) RETURN properties(c)")
    )


def test_it_raises_no_alarm_while_others_write(logged, database):
    def write():
        for number in range(25):
            Memory(database, logged.space).add("Ada", "livesIn", f"Town {number}", 2024 + number)

    (writer := threading.Thread(target=write)).start()
    while writer.is_alive():
        assert not logged.verify()
