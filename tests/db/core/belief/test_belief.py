"""Edges, denials, trust and position, through GraphQL."""

from itertools import pairwise

import pytest

from tests.support.memory import ANYTIME, Memory, Word, brief, refused, said, target

STANDINGS = "standings { strength claim { object { name } } sources { source { name } } }"


def ids(commit):
    return {each["id"] for each in commit["changed"]}


def tags(memory, count):
    commit = memory.record(*(said("Ada", "likes", f"T{n}", 2020) for n in range(count)))
    return [each["id"] for each in commit["claims"]]


def edges(memory, id, side="supporters", snapshot=None):
    select = f"{side} {{ id weight contribution circular author reason claim {{ id }} observation {{ id }} }}"
    return memory.read("explain", select, snapshot, claim=id)[side]


def position(memory, predicate="livesIn", subject="Ada", **arguments):
    lists = " ".join(f"{name} {{ object {{ name }} value negated }}" for name in ("held", "dissent", "denied", "ended"))
    found = memory.read("position", f"verdict contested {lists}", subject=subject, predicate=predicate, **arguments)
    assert found.pop("contested") == (found["verdict"] == "CONTESTED")
    verdict = found.pop("verdict")
    return verdict, {
        key: ["not " * c["negated"] + str(target(c)) for c in claims] for key, claims in found.items() if claims
    }


def test_an_edge_moves_strength_and_status_and_can_be_taken_back(memory):
    a, b = tags(memory, 2)
    commit = memory.mutate("support", "madeId revision changed { id }", claim=a, by=b, weight=0.5, reason="It fits")
    assert (memory.status(a), ids(commit)) == ("SUPPORTED", {a})
    assert memory.strength(a) == pytest.approx(0.5 + 0.5 * 0.0625 / 1.0625)
    (edge,) = edges(memory, a)
    assert (edge["id"], edge["contribution"], edge["author"], edge["reason"]) == (
        commit["madeId"],
        0.25,
        "local",
        "It fits",
    )
    assert memory.cypher("MATCH (b)-[e:SUPPORTS {space: $space}]->(a) RETURN b.id, a.id, e.weight") == [[b, a, 0.5]]

    assert memory.mutate("support", claim=a, by=b, weight=0.5)["revision"] == commit["revision"]
    memory.mutate("support", claim=a, by=b)
    (heavier,) = edges(memory, a)
    memory.mutate("withdraw", target={"edge": heavier["id"]})
    assert (memory.status(a), memory.strength(a), edges(memory, a)) == ("PROVISIONAL", 0.5, [])
    assert edges(memory, a, snapshot={"revision": 2}) == [edge] and memory.strength(a, {"revision": 1}) == 0.5
    memory.mutate("revert", target={"revision": memory.revision})
    assert edges(memory, a) == [heavier] and memory.strength(a) == 0.6


def test_strength_makes_no_version(memory):
    a, b = tags(memory, 2)
    memory.mutate("rebut", claim=a, by=b, weight=0.2)
    assert memory.claim(a, "versionCount status") == {"versionCount": 1, "status": "PROVISIONAL"}
    assert memory.strength(a) < 0.5 == memory.strength(a, {"revision": 1})


def test_a_change_updates_the_claims_it_reaches_and_no_others(memory):
    upstream, first, second, sibling, aside = tags(memory, 5)
    for claim, by in ((first, upstream), (second, first), (sibling, upstream), (second, aside)):
        memory.mutate("support", claim=claim, by=by)
    commit = memory.record(said("Ada", "likes", "T1", 2020, source="other"))
    assert ids(commit) == {first, second}
    stored = memory.cypher("MATCH (b:Belief {space: $space, revision: $r}) RETURN b.claim", r=commit["revision"])
    assert {id for (id,) in stored} == {first, second}
    assert ids(memory.mutate("retract", claim=upstream)) == {upstream, first, second, sibling}
    assert (memory.strength(upstream), memory.strength(sibling), memory.status(sibling)) == (0, 0.5, "PROVISIONAL")


def test_a_long_chain_is_read_in_a_few_statements(memory, statements):
    chain = tags(memory, 40)
    for by, claim in pairwise(chain):
        memory.mutate("support", "revision", claim=claim, by=by)
    statements.clear()
    memory.mutate("support", "revision", claim=chain[0], by=chain[-1])
    assert 0 < len(statements) < 12
    assert {each["strength"] for each in memory.claims(select="strength")} == {0.5}
    assert [(each["contribution"], each["circular"]) for each in edges(memory, chain[3])] == [(0, True)]


def test_a_write_to_a_long_disputed_timeline_stays_at_its_end(memory):
    memory.record(*(said("Ada", "livesIn", f"T{n}", 1900 + n, 1902 + n) for n in range(50)))
    assert memory.record(said("Ada", "livesIn", "Last", "1950-06", 1952))["changedCount"] == 2


def test_rivals_rebut_each_other_and_pass_it_on(memory):
    oslo, rome = memory.add("Ada", "livesIn", "Oslo", 2020), memory.add("Ada", "livesIn", "Rome", 2020, source="b")
    assert memory.claims(select="strength tension") == [{"strength": 0.4, "tension": 0.5}] * 2
    (ski,) = tags(memory, 1)
    memory.mutate("support", claim=ski, by=oslo)
    before = memory.strength(ski)
    assert ids(memory.mutate("support", claim=rome, by=memory.observe("A lease", "agent"))) == {rome, oslo, ski}
    assert memory.strength(oslo) < 0.4 < memory.strength(rome) and memory.strength(ski) < before


def test_observations_count_once_for_each_source_and_while_they_stand(memory):
    (claim,) = tags(memory, 1)
    notes = [memory.observe(f"Note {n}", "diary") for n in range(3)]
    for note in notes:
        memory.mutate("support", claim=claim, by=note)
    assert memory.strength(claim) == 0.6 and [each["contribution"] for each in edges(memory, claim)] == [0.5, 0, 0]
    memory.mutate("setTrust", source="diary", trust=0.9)
    assert memory.strength(claim) > 0.7
    memory.mutate("withdraw", target={"source": "diary"})
    assert (memory.strength(claim), memory.status(claim)) == (0.5, "PROVISIONAL")
    with refused("CONFLICT", "withdrawn"):
        memory.mutate("rebut", claim=claim, by=notes[0])
    memory.mutate("revert", target={"revision": memory.revision})
    assert memory.strength(claim) > 0.7


def test_edges_follow_a_claim_into_a_join_and_back(memory):
    old, young = memory.add("Ada", "likes", "Tea", 2010, 2012), memory.add("Ada", "likes", "Tea", 2014)
    by, onward = tags(memory, 2)
    memory.mutate("support", claim=young, by=by)
    memory.mutate("rebut", claim=onward, by=young, weight=0.1)
    memory.mutate("comment", claim=young, text="Green")
    bridge = memory.record(said("Ada", "likes", "Tea", 2012, 2014))["revision"]
    assert (memory.strength(old), memory.status(old)) == (0.6, "SUPPORTED")
    assert [each["claim"]["id"] for each in edges(memory, onward, "rebutters")] == [old]
    assert memory.read("explain", "comments { text }", claim=old)["comments"] == [{"text": "Green"}]
    memory.mutate("revert", target={"revision": bridge})
    assert (memory.strength(old), memory.strength(young), edges(memory, old)) == (0.5, 0.6, [])
    assert [each["claim"]["id"] for each in edges(memory, onward, "rebutters")] == [young]


def test_bad_edges_are_refused(memory, database):
    a, b, gone = tags(memory, 3)
    (foreign,) = tags(Memory(database), 1)
    memory.mutate("retract", claim=gone)
    for field in ("support", "rebut"):
        for code, saying, arguments in [
            ("NOT_FOUND", "nothing", {"claim": "nothing", "by": b}),
            ("NOT_FOUND", "nothing", {"claim": a, "by": "nothing"}),
            ("NOT_FOUND", foreign, {"claim": a, "by": foreign}),
            ("NOT_FOUND", "no observation", {"claim": a, "by": "obs_" + "0" * 18}),
            ("BAD_INPUT", "itself", {"claim": a, "by": a}),
            ("BAD_INPUT", "0 to 1", {"claim": a, "by": b, "weight": 1.5}),
            ("BAD_INPUT", "0 to 1", {"claim": a, "by": b, "weight": -0.1}),
            ("CONFLICT", "retracted", {"claim": a, "by": gone}),
        ]:
            with refused(code, saying):
                memory.mutate(field, **arguments)
    for kind in ("edge", "comment"):
        with refused("NOT_FOUND"):
            memory.mutate("withdraw", target={kind: a})
    assert memory.revision == 2


def test_a_denial_is_a_rival_that_shows_only_when_asked_for(memory):
    memory.record(said("Ada", "livesIn", "Oslo", 2020), said("Ada", "livesIn", "Oslo", 2023, negated=True))
    memory.record(said("Ada", "livesIn", "Rome", 2010, negated=True), said("Acme", "headquarteredIn", "Rome", 2020))
    assert memory.timeline(subject="Ada") == [("Oslo", 2020, 2023)]
    assert memory.timeline(negated=True, infer=True) == [("Rome", 2010, None), ("Oslo", 2023, None)]
    paths = memory.read("traverse", "paths { end { name } }", steps=[{}], **{"from": "Ada"})
    assert paths == {"paths": []} and memory.read("totals", "groups { count }", when=ANYTIME)["groups"] == [
        {"count": 2}
    ]
    assert memory.cypher("MATCH ()-[c:CLAIM {space: $space, believed: true}]->() RETURN count(c)") == [[2]]
    assert memory.status(memory.add("Acme", "locatedIn", "Rome", 2020, negated=True)) == "DISPUTED"
    memory.mutate("end", claim=memory.claims(negated=True)[0]["id"], at="2012")
    assert memory.timeline(negated=True)[0] == ("Rome", 2010, 2012)


def test_sources_count_once_each_and_by_how_they_know(memory):
    repeated = memory.record(*[said("Ada", "likes", "Tea")] * 50)["claims"][0]["id"]
    assert memory.claim(repeated, "strength status evidenceCount") == {
        "strength": 0.5,
        "status": "PROVISIONAL",
        "evidenceCount": 50,
    }
    kinds = ["OBSERVED", "REPORTED", "INFERRED", "HYPOTHESIZED"]
    found = [memory.strength(memory.add("Ada", "likes", kind, epistemicType=kind)) for kind in kinds]
    assert found == sorted(set(found), reverse=True)
    assert memory.strength(memory.add("Ada", "likes", "Jam", confidence=0.5)) < 0.5


def test_a_claim_with_more_evidence_than_a_digest_keeps_counts_each_source(memory):
    oslo = memory.record(*(said("Ada", "livesIn", "Oslo", 2020, source=f"s{n}") for n in range(19)))["claims"][0]["id"]
    rome = memory.add("Ada", "livesIn", "Rome", 2020)

    def base():
        return memory.read("explain", "belief { base }", claim=oslo)["belief"]["base"]

    assert base() == 0.95
    memory.record(
        said("Ada", "livesIn", "Oslo", 2020, 2090, source="s7"), said("Ada", "livesIn", "Oslo", 2020, source="new")
    )
    assert base() == pytest.approx(20 / 21)
    memory.mutate("setTrust", source="s11", trust=0.75)
    memory.mutate("withdraw", target={"source": "s12"})
    assert base() == pytest.approx(21 / 22) and memory.claim(rome, "tension")["tension"] == 0.5


def test_trust_is_versioned_and_reaches_the_claims_of_its_source(memory):
    memory.mutate("setTrust", source="Registry", trust=0.9)
    own, other = memory.add("Ada", "likes", "Tea", source="registry"), memory.add("Ada", "likes", "Jam")
    assert (memory.strength(own), memory.strength(other)) == (0.9, 0.5)
    commit = memory.mutate("setTrust", source="registry", trust=0.2)
    assert ids(commit) == {own} and (memory.strength(own), memory.strength(own, {"revision": 3})) == (0.2, 0.9)
    assert memory.mutate("setTrust", source="registry", trust=0.2)["revision"] == commit["revision"]
    assert memory.read("sources", "name trust") == [{"name": "local", "trust": 0.5}, {"name": "Registry", "trust": 0.2}]
    assert memory.read("sources", "trust", {"revision": 1}) == [{"trust": 0.9}]
    with refused("CONFLICT", "changed by commit 4"):
        memory.mutate("revert", target={"revision": 1})
    memory.mutate("revert", target={"revision": 4})
    assert memory.strength(own) == 0.9
    memory.mutate("setTrust", source="registry", reset=True)
    assert memory.read("source", "trust assignedTrust", name="REGISTRY") == {"trust": 0.5, "assignedTrust": None}
    for arguments in ({"trust": 1.1}, {"trust": -1}, {}):
        with refused("BAD_INPUT"):
            memory.mutate("setTrust", source="registry", **arguments)


def test_learned_trust_lets_one_reliable_source_beat_two_that_are_not(memory):
    memory.record(said("Ada", "likes", "Tea"))
    assert "nothing to learn" in memory.mutate("learnTrust")["warnings"][0] and memory.revision == 1
    answers = {"good": "Right", "fine": "Right", "sound": "Right", "bad": "Wrong", "worse": "Wronger"}
    memory.record(*(said(f"P{n}", "livesIn", town, source=by) for n in range(10) for by, town in answers.items()))
    memory.record(
        *(
            said("Ada", "livesIn", town, source=by)
            for by, town in {"good": "Oslo", "bad": "Rome", "worse": "Rome"}.items()
        )
    )
    assert memory.mutate("learnTrust", dryRun=True)["changedCount"] == 32
    assert position(memory) == ("CONTESTED", {"held": ["Rome"], "dissent": ["Oslo"]})
    learned = memory.mutate("learnTrust")["revision"]
    assert position(memory) == ("CONTESTED", {"held": ["Oslo"], "dissent": ["Rome"]})
    assert memory.mutate("learnTrust")["revision"] == learned
    memory.mutate("setTrust", source="bad", trust=0.95)
    memory.mutate("learnTrust")
    assert memory.read("source", "trust", name="bad") == {"trust": 0.95}


def test_a_position_is_held_contested_false_ended_or_unknown(memory):
    memory.record(said("Ada", "livesIn", "Oslo", 2010, 2015), said("Ada", "livesIn", "Rome", 2014, 2016, source="b"))
    memory.record(said("Ada", "livesIn", "Bern", 2020, 2021, negated=True))
    assert position(memory, at="2005") == position(memory, subject="Nobody") == ("NEVER_RECORDED", {})
    assert position(memory, at="2012") == ("HELD", {"held": ["Oslo"]})
    assert position(memory, at="2014") == ("CONTESTED", {"held": ["Oslo", "Rome"]})
    assert position(memory, at="2020") == ("KNOWN_FALSE", {"denied": ["not Bern"], "ended": ["Rome"]})
    assert position(memory) == ("ENDED", {"ended": ["Rome"]})
    memory.add("Ada", "livesIn", "Rome", 2014, 2016, source="c")
    assert position(memory, at="2014") == ("CONTESTED", {"held": ["Rome"], "dissent": ["Oslo"]})
    found = memory.read("position", STANDINGS, subject="Ada", predicate="livesIn", at="2014")["standings"]
    assert [[each["source"]["name"] for each in own["sources"]] for own in found] == [["b", "c"], ["local"]]


def test_a_serious_rebuttal_is_not_a_confident_position(memory):
    oslo = memory.add("Ada", "livesIn", "Oslo")
    memory.mutate("rebut", claim=oslo, by=memory.observe("She does not", "friend"))
    found = memory.read("position", "verdict contested rebutted { id }", subject="Ada", predicate="livesIn")
    assert found == {"verdict": "CONTESTED", "contested": False, "rebutted": [{"id": oslo}]}


def test_an_edge_follows_nested_joins_also_while_its_observation_is_withdrawn(memory):
    _, middle, young = (memory.add("Ada", "likes", "Tea", year, year + 1) for year in (2010, 2012, 2014))
    note = memory.observe("She did", "diary")
    memory.mutate("support", claim=young, by=note)
    withdrawal = memory.mutate("withdraw", target={"observation": note})["revision"]
    memory.add("Ada", "likes", "Tea", 2013, 2014)
    bridge = memory.record(said("Ada", "likes", "Tea", 2011, 2012))["revision"]
    for revision in (bridge, withdrawal):
        memory.mutate("revert", target={"revision": revision})
    assert [each["strength"] for each in memory.claims(select="strength")] == [0.5, 0.6] and edges(memory, middle)


def test_a_position_is_judged_by_the_rivals_of_that_instant_only(memory):
    memory.record(*(said("Ada", "livesIn", "Oslo", 2000, 2020, source=source) for source in "ab"))
    memory.record(*(said("Ada", "livesIn", f"T{year}", year, year + 1) for year in range(2001, 2010)))
    oslo, short, *_ = memory.claims(select="strength")
    assert oslo["strength"] < short["strength"]
    assert position(memory, at="2001") == ("CONTESTED", {"held": ["Oslo"], "dissent": ["T2001"]})


def test_a_position_shows_rivals_of_any_shape(memory):
    memory.record(
        said("Ada", "likes", "Tea", 2020), said("Ada", "likes", "Jam", 2020), said("Ada", "likes", "Rye", 2020)
    )
    memory.record(*(said("Ada", "dislikes", "Tea", 2020, source=source) for source in "ab"))
    memory.record(*(said("Ada", "likes", "Jam", 2020, source=source, negated=True) for source in "ab"))
    verdict, lists = position(memory, "likes")
    assert (verdict, lists["held"], sorted(lists["dissent"]), lists["denied"]) == (
        "CONTESTED",
        ["Rye"],
        ["Jam", "Tea"],
        ["not Jam"],
    )
    memory.record(said("Ada", "prefers", "Python", context="ML"), said("Ada", "prefers", "Rust", context="systems"))
    assert position(memory, "prefers", context="ml") == ("HELD", {"held": ["Python"]})
    assert position(memory, "prefers") == ("HELD", {"held": ["Python", "Rust"]})


def test_an_inferred_claim_is_as_strong_as_its_weakest_premise(memory):
    memory.mutate("setTrust", source="rumour", trust=0.2)
    memory.record(
        said("Oslo", "locatedIn", "Norway", 1900), said("Norway", "locatedIn", "Europe", 1900, source="rumour")
    )
    select = (
        "strength object { name } validFrom validUntil rules { met } explain { changes { cause } supporters { id } }"
    )
    (found,) = memory.claims(select=select, subject="Oslo", object="Europe", infer=True)
    assert (brief(found), found["strength"], found["rules"][0]) == (("Europe", 1900, None), 0.2, {"met": False})
    assert memory.claims(status=[Word("DISPUTED")]) == []
