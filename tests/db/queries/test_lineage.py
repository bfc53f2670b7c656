"""`explain`, in GraphQL and on the command line, with the other commands about belief."""

from tests.support.memory import refused, said

EXPLAINED = """explain {
  belief { base merit } evidence { quote } sources { odds } supporters { claim { id } observation { id } }
  rebutters { id } supersedes { id } supersededBy { id } corrects { id } correctedBy { id } rules { met }
  comments { id }
  changes { reason by { id } commit { author } claim { strength } } statusHistory { status } }"""


def story(memory, id, field="changes"):
    select = f"{field} {{ status cause by {{ id }} source commit {{ revision }} }}"
    return [
        (each["commit"]["revision"], each["status"], each["cause"], each["by"]["id"] if each["by"] else each["source"])
        for each in memory.read("explain", select, claim=id)[field]
    ]


def test_each_change_has_its_commit_and_cause(memory):
    oslo, gym = memory.add("Ada", "livesIn", "Oslo", 2010), memory.add("Ada", "goesToGym", "Flex", 2011)
    rome = memory.add("Ada", "livesIn", "Rome", 2020, source="chat")
    memory.mutate("end", claim=rome, at="2024", source="agent")
    fiat, saab = memory.add("Ada", "drives", "Fiat", 2010), memory.add("Ada", "drives", "Saab", 2015)
    memory.ontology(":drives a owl:FunctionalProperty .")
    assert story(memory, oslo) == [(1, "PROVISIONAL", "STATED", "local"), (3, "PROVISIONAL", "RIVAL", rome)]
    assert story(memory, gym)[1:] == [(3, "PROVISIONAL", "CASCADE", oslo)]
    assert story(memory, rome) == [(3, "PROVISIONAL", "STATED", "chat"), (4, "PROVISIONAL", "ENDING", "agent")]
    assert story(memory, fiat)[1:] == [(7, "PROVISIONAL", "ONTOLOGY", None)]
    found = memory.read("explain", "supersedes { id } supersededBy { id }", claim=saab)
    assert found == {"supersedes": [{"id": fiat}], "supersededBy": None}
    assert memory.read("explain", "supersedes { id }", {"revision": 6}, claim=saab) == {"supersedes": []}
    assert memory.read("explain", "belief { base }", claim="nothing") is None


def test_all_six_statuses_with_their_reasons(memory):
    id = memory.add("Ada", "livesIn", "Oslo", 2020, epistemicType="HYPOTHESIZED")
    memory.mutate("accept", item=id)
    memory.add("Ada", "livesIn", "Oslo", 2020, source="registry")
    memory.mutate("canonize", claim=id, reason="Checked")
    doubt = memory.add("Ada", "likes", "Heat")
    memory.mutate("rebut", claim=id, by=doubt, weight=0.1)
    memory.mutate("rebut", claim=id, by=doubt)
    replacement = memory.mutate("correct", claim=id, replacement=said("Ada", "livesIn", "Rome", 2020))["claims"][0][
        "id"
    ]
    assert [each[:3] for each in story(memory, id, "statusHistory")] == [
        (1, "QUARANTINED", "QUARANTINED"),
        (2, "PROVISIONAL", "RELEASED"),
        (3, "SUPPORTED", "STATED"),
        (4, "CANONICAL", "CANONIZED"),
        (7, "DISPUTED", "REBUTTAL"),
        (8, "DEPRECATED", "WITHDRAWN"),
    ]
    assert story(memory, id)[4] == (6, "CANONICAL", "REBUTTAL", doubt)
    found = memory.read("explain", "correctedBy { id } statusHistory { reason commit { reason } }", claim=id)
    assert found["correctedBy"] == {"id": replacement} and found["statusHistory"][3]["commit"] == {"reason": "Checked"}
    assert found["statusHistory"][4]["reason"] == "Rebutted by “Ada likes Heat”. It is seriously rebutted."


def test_what_a_claim_replaced_is_found_from_either_end(memory):
    first, liked = memory.add("Ada", "marriedTo", "Ben", 2010), memory.add("Ada", "likes", "Tea", 2010)
    other = memory.add("Di", "marriedTo", "Cy", 2012)
    for new, old in [
        (memory.add("Cy", "marriedTo", "Ben", 2020), {first, other}),
        (memory.add("Ada", "likes", "Tea", 2020, negated=True), {liked}),
    ]:
        assert {each["id"] for each in memory.read("explain", "supersedes { id }", claim=new)["supersedes"]} == old


def test_a_comment_alters_nothing(memory):
    id = memory.add("Ada", "likes", "Tea")
    before, commit = (
        memory.claim(id),
        memory.mutate("comment", "madeId changedCount", claim=id, text="Only <b>green</b>"),
    )

    def comments(snapshot=None):
        return memory.read("explain", "comments { id text author }", snapshot, claim=id)["comments"]

    assert (memory.claim(id), commit["changedCount"]) == (before, 0)
    assert comments() == [{"id": commit["madeId"], "text": "Only <b>green</b>", "author": "local"}]
    memory.mutate("withdraw", target={"comment": commit["madeId"]})
    assert comments() == comments({"revision": 1}) == [] != comments({"revision": 2})
    with refused("BAD_INPUT"):
        memory.mutate("comment", claim=id, text=" ")
    with refused("LIMIT_EXCEEDED"):
        memory.mutate("comment", claim=id, text="x" * 10_001)


def test_no_statement_is_sent_per_row(memory, statements):
    note, counts = memory.observe("So I hear", "friend"), []
    for people in (range(2), range(2, 8)):
        for n in people:
            homes = [
                said(f"P{n}", "livesIn", town, year, source=town)
                for town, year in (("A", 2010), ("B", 2020), ("C", 2020))
            ]
            old, new, *_ = (
                each["id"]
                for each in memory.record(*homes, said(f"P{n}", "likes", "Tea", epistemicType="HYPOTHESIZED"))["claims"]
            )
            for by in (old, note):
                memory.mutate("support", claim=new, by=by)
        statements.clear()
        memory.claims(select=f"strength tension {EXPLAINED}")
        memory.queue("summary claims { strength } conflict { kind a { strength } }")
        counts.append(len(statements))
    assert counts[0] == counts[1] > 0
