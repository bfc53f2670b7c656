"""Random sequences of every mutation with edges, trust, quarantine, review and canonization among them.

test_state_machine.py predicts which statements are live. Here they are read back, and all else must follow from
them by the naive models, while each rule checks what its own mutation may do.
"""

from collections import Counter
from dataclasses import replace
from datetime import datetime, timedelta
from math import inf

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from tests.support import belief_model, model
from tests.support.comparison import ZERO, Sized, claim_input, everything, record, time
from tests.support.memory import Memory, Refused, Word, refused, triple
from tests.support.model import Said

EDGE = "id weight contribution claim { id } observation { id source withdrawn }"
SELECT = f"""id subject {{ name }} predicate object {{ name }} context negated validFrom validUntil status
    strength tension conflicts {{ claim {{ id }} }} rules {{ rule met }}
    evidence {{ id source validFrom validUntil observedAt ending epistemicType quarantineReason }}
    explain {{ supporters {{ {EDGE} }} rebutters {{ {EDGE} }} statusHistory {{ status }} }}"""
FAMILIES = [["home"], ["home", "gym"], ["home", "flat", "houses"], ["love", "hate", "wed"], ["born", "goal", "tag"]]
PROTECTED = ("gym", "love", "born")
RULES = "doxa:space doxa:minSources 1 ; doxa:minStrength 0.45 . :home doxa:minSources 2 ."
BELIEVED = ("PROVISIONAL", "SUPPORTED", "CANONICAL", "DISPUTED")


def hour(text):
    return text and (datetime.fromisoformat(text) - ZERO) / timedelta(hours=1)


def sayings_of(claim):
    return [
        Said(
            triple(claim), claim["context"], each["source"], hour(each["validFrom"]), hour(each["validUntil"]),
            hour(each["observedAt"]), each["ending"], claim["negated"], each["epistemicType"],
        )
        for each in claim["evidence"]
    ]  # fmt: skip


def counting(claim):
    return [each for each in claim["evidence"] if not each["ending"] or claim["validFrom"] is None]


class Machine(Sized):
    @initialize(data=st.data(), predicates=st.sampled_from(FAMILIES))
    def begin(self, data, predicates):
        self.memory, self.predicates, self.rules = Memory(self.database), predicates, model.Rules(model.AXIOMS)
        protected = " ".join(f":{each} doxa:protected true ." for each in PROTECTED)
        self.memory.ontology(f"{model.turtle(model.AXIOMS)} {protected} {RULES}", select="revision")
        self.answers, self.claims, self.sources, self.edits = {}, {}, {}, set()
        self.notes = [self.memory.observe("A note", source) for source in "ppq"]
        self.look()
        self.record(data)

    def look(self):
        """Reads everything, and gives the claims as they were before."""
        before, answer = self.claims, everything(self.memory, SELECT)
        assert self.answers.setdefault(self.memory.revision, answer) == answer
        self.claims = {each["id"]: each for each in answer}
        self.sources = {each["name"]: each for each in self.memory.read("sources", "name trust untrusted")}
        return before

    def having(self, *statuses):
        return [each for each in self.claims.values() if each["status"] in statuses]

    def pick(self, data, statuses=(*BELIEVED, "QUARANTINED")):
        return data.draw(st.sampled_from(self.having(*statuses)))

    def run(self, field, reviewed=False, **arguments):
        commit = self.memory.mutate(field, "revision madeId", **arguments)
        self.check_step(self.look(), reviewed, canonizes=field in ("canonize", "revert", "accept"))
        return commit

    def check_step(self, before, reviewed=False, canonizes=False):
        heirs = {self.memory.claim(id, "id")["id"] for id, each in before.items() if each["status"] == "CANONICAL"}
        for claim in self.having("CANONICAL"):
            if before.get(claim["id"], {}).get("status") != "CANONICAL":
                assert self.meets_rules(claim) and (canonizes or claim["id"] in heirs)
        for id, was in before.items():
            if was["status"] == "CANONICAL" and was["predicate"] in PROTECTED and not reviewed:
                now = self.claims[self.memory.claim(id, "id")["id"]]
                assert (now["validFrom"], now["validUntil"], now["conflicts"]) == (
                    was["validFrom"],
                    was["validUntil"],
                    [],
                )
                assert now["status"] == "CANONICAL" or canonizes or now["id"] != id

    def meets_rules(self, claim):
        sources = {each["source"] for each in counting(claim) if not self.sources[each["source"]]["untrusted"]}
        needed = 2 if claim["predicate"] in ("home", "houses") else 1
        undisputed = claim["status"] in BELIEVED and not claim["conflicts"] and not self.scores()[claim["id"]][1]
        return undisputed and len(sources) >= needed and claim["strength"] >= 0.45

    def scores(self):
        """For each claim: its strength and tension, whether it is seriously rebutted, and its support."""
        live = {each["id"]: each for each in self.having(*BELIEVED, "QUARANTINED")}
        weights, fixed = {}, {}
        for id, claim in live.items():
            for rebuts, side in enumerate(("supporters", "rebutters")):
                for edge in claim["explain"][side]:
                    if (note := edge["observation"]) and not note["withdrawn"]:
                        by, source = note["source"], self.sources[note["source"]]
                        fixed[by] = 0 if source["untrusted"] else source["trust"]
                    elif note or (by := edge["claim"]["id"]) == id or self.claims[by]["status"] not in BELIEVED:
                        continue
                    weights[by, id, bool(rebuts)] = max(edge["weight"], weights.get((by, id, bool(rebuts)), 0))
        bases = {
            id: belief_model.base_score(
                [(each["source"], each["epistemicType"]) for each in counting(claim)],
                lambda name: self.sources[name]["trust"],
            )
            for id, claim in live.items()
        }
        rivals = {id: [each["claim"]["id"] for each in claim["conflicts"]] for id, claim in live.items()}
        found = belief_model.strengths(bases, [(*key, weight) for key, weight in weights.items()], rivals, fixed)
        return {
            id: ((strength, tension), rebuttal >= belief_model.move(bases[id], support) / 2 - 1e-9, support, rebuttal)
            for id, (strength, tension, support, rebuttal) in found.items()
        }

    @rule(data=st.data())
    def record(self, data):
        kinds = st.sampled_from(["REPORTED"] * 4 + ["OBSERVED", "HYPOTHESIZED"])
        said = st.builds(replace, model.sayings(self.predicates, "A", "BBC", 6), type=kinds)
        self.say(data.draw(st.lists(said, min_size=1, max_size=4)))

    @precondition(lambda self: self.having(*BELIEVED, "QUARANTINED"))
    @rule(data=st.data(), source=st.sampled_from("pqrs"))
    def repeat(self, data, source):
        said = data.draw(st.sampled_from(sayings_of(self.pick(data))))
        if not said.ending:
            self.say([replace(said, source=source, type="REPORTED", observed=min(said.observed, 20))])

    def say(self, sayings):
        record(self.memory, sayings)
        before = self.look()
        self.check_step(before)
        old = {each["id"]: each["quarantineReason"] for claim in before.values() for each in claim["evidence"]}
        had_canon = any(each["status"] == "CANONICAL" for each in before.values())
        for claim in self.having(*BELIEVED, "QUARANTINED"):
            for each in claim["evidence"]:
                doubtful = each["epistemicType"] == "HYPOTHESIZED" or self.sources[each["source"]]["untrusted"]
                if each["id"] not in old and each["quarantineReason"] and not doubtful:
                    assert had_canon and each["quarantineReason"] in ("WEAKER", "PROTECTED")
                    assert each["quarantineReason"] == "PROTECTED" or self.sources[each["source"]]["trust"] < 0.5
                if not each["quarantineReason"] and old.get(each["id"], doubtful):
                    same = (other for other in self.having(*BELIEVED) if self.about(other) == self.about(claim))
                    assert {one["source"] for other in same for one in other["evidence"]} - {each["source"]}

    def about(self, claim):
        return self.rules.triple(triple(claim), claim["context"], claim["negated"])

    @precondition(lambda self: self.having(*BELIEVED))
    @rule(data=st.data(), rebuts=st.booleans(), weight=st.sampled_from([0.2, 1]), count=st.integers(1, 3))
    def connection(self, data, rebuts, weight, count):
        for _ in range(count):
            claim = self.pick(data)
            others = [each["id"] for each in self.having(*BELIEVED, "QUARANTINED") if each is not claim]
            by = data.draw(st.sampled_from(others * 2 + self.notes))
            edges = claim["explain"]["rebutters" if rebuts else "supporters"]
            if all((each["claim"] or each["observation"])["id"] != by for each in edges):
                self.add_edge(claim, by, rebuts, weight)

    def add_edge(self, claim, by, rebuts, weight):
        try:
            made = self.run("rebut" if rebuts else "support", claim=claim["id"], by=by, weight=weight)["madeId"]
        except Refused as error:
            assert error.code == "CONFLICT" and by in self.notes
            return
        now = self.claims[self.memory.claim(claim["id"], "id")["id"]]
        assert made in [each["id"] for each in now["explain"]["rebutters" if rebuts else "supporters"]]
        if claim["status"] != "QUARANTINED":
            assert (now["strength"] - claim["strength"]) * (-1 if rebuts else 1) >= -2e-9

    def all_edges(self):
        sides = (claim["explain"][side] for claim in self.claims.values() for side in ("supporters", "rebutters"))
        return [each["id"] for side in sides for each in side]

    @precondition(lambda self: self.all_edges())
    @rule(data=st.data())
    def withdraw_an_edge(self, data):
        before = self.all_edges()
        edge = data.draw(st.sampled_from(before))
        self.run("withdraw", target={"edge": edge})
        assert set(before) - set(self.all_edges()) == {edge}

    @rule(
        source=st.sampled_from("pqr"),
        how=st.sampled_from([{"trust": 0.1}, {"trust": 0.9}, {"untrusted": True}, {"reset": True}]),
    )
    def set_trust(self, source, how):
        self.run("setTrust", source=source, **how)

    @precondition(lambda self: self.having("DISPUTED"))
    @rule()
    def learn_trust(self):
        self.run("learnTrust")

    @precondition(lambda self: self.having(*BELIEVED))
    @rule(data=st.data())
    def canonize(self, data):
        for _ in range(3):
            claim = self.pick(data)
            if self.meets_rules(claim):
                self.run("canonize", claim=claim["id"])
                assert self.claims[claim["id"]]["status"] == "CANONICAL"
            else:
                with refused("RULES_NOT_MET"):
                    self.memory.mutate("canonize", claim=claim["id"])

    @precondition(lambda self: self.having(*BELIEVED))
    @rule(data=st.data(), how=st.sampled_from(["end", "end", "retract", "correct", "withdraw", "source"]))
    def repair(self, data, how):
        claim = self.pick(data, BELIEVED)
        evidence = data.draw(st.sampled_from(claim["evidence"]))
        replacement = data.draw(
            model.sayings(self.predicates, "A", "BC", 6).filter(lambda each: each.start is not None)
        )
        field, arguments = {
            "end": ("end", {"claim": claim["id"], "at": time(data.draw(st.integers(1, 9))), "source": "q"}),
            "retract": ("retract", {"claim": claim["id"]}),
            "correct": ("correct", {"claim": claim["id"], "replacement": claim_input(replacement)}),
            "withdraw": ("withdraw", {"target": {"evidence": evidence["id"]}}),
            "source": ("withdraw", {"target": {"source": evidence["source"]}}),
        }[how]
        self.attempt(field, ["BAD_INPUT"] * (how == "end"), **arguments)

    def attempt(self, field, codes, reviewed=False, **arguments):
        try:
            self.run(field, reviewed, **arguments)
        except Refused as error:
            assert error.code in codes, error
            self.look()
            return False
        return True

    @precondition(lambda self: self.memory.revision > 5)
    @rule(back=st.sampled_from([0, 0, 1, 2, 4]))
    def revert(self, back):
        if (revision := self.memory.revision - back) not in self.edits:
            self.attempt("revert", ["RULES_NOT_MET", "CONFLICT"], target={"revision": revision})

    @rule(data=st.data(), decision=st.sampled_from(["accept", "accept", "reject"]))
    def review(self, data, decision):
        if queue := self.memory.queue():
            item = data.draw(st.sampled_from(queue))
            stale = ["BAD_INPUT", "CONFLICT", "RULES_NOT_MET"] * (item["kind"] == "CHANGE" and decision == "accept")
            if self.attempt(decision, stale, reviewed=True, item=item["id"]):
                assert item not in self.memory.queue()

    @precondition(lambda self: any(each["conflicts"] for each in self.having("DISPUTED")))
    @rule(data=st.data(), action=st.sampled_from(["SUPERSEDE", "MERGE", "COEXIST", "TRIM"]), side=st.sampled_from("ab"))
    def resolve(self, data, action, side):
        def conflicts():
            return self.memory.read("conflicts", "conflicts { id a { id } b { id } during { from } }")["conflicts"]

        conflict = data.draw(st.sampled_from(conflicts()))
        arguments = {"contexts": ["y", "z"]} if action == "COEXIST" else {"keep": conflict[side]["id"]}
        if action == "SUPERSEDE":
            arguments["at"] = time((hour(conflict["during"]["from"]) or 0) + 0.5)
        if self.attempt(
            "resolveConflict",
            ["BAD_INPUT"],
            True,
            conflict=conflict["id"],
            action=Word(action),
            dryRun=False,
            **arguments,
        ):
            assert conflict["id"] not in [each["id"] for each in conflicts()]

    @precondition(lambda self: self.claims)
    @rule(
        dropped=st.sets(
            st.sampled_from([each for each in model.AXIOMS if each[0] in ("functional", "disjoint")]), max_size=4
        )
    )
    def edit_the_ontology(self, dropped):
        self.rules = model.Rules(each for each in model.AXIOMS if each not in dropped)
        protected = " ".join(f":{each} doxa:protected true ." for each in PROTECTED)
        self.memory.ontology(f"{model.turtle(self.rules.axioms)} {protected} {RULES}", select="revision")
        self.check_step(self.look(), reviewed=True)
        self.edits.add(self.memory.revision)

    @invariant()
    def timelines_follow_from_the_statements_that_are_not_in_quarantine(self):
        claims = self.having(*BELIEVED)
        world = model.World(self.rules, [each for claim in claims for each in sayings_of(claim)])
        assert Counter(
            (
                each.triple,
                None if each.start == -inf else each.start,
                each.end,
                len(each.evidence),
                len(world.conflicts(each)),
            )
            for each in world.beliefs
        ) == Counter(
            (
                self.about(c),
                hour(c["validFrom"]),
                inf if c["validUntil"] is None else hour(c["validUntil"]),
                len(c["evidence"]),
                len(c["conflicts"]),
            )
            for c in claims
        )
        for claim in self.having(*BELIEVED, "QUARANTINED"):
            assert {bool(each["quarantineReason"]) for each in claim["evidence"]} == {claim["status"] == "QUARANTINED"}

    @invariant()
    def strengths_and_statuses_are_those_of_the_model(self):
        waiting = Counter()
        for id, (scores, rebutted, support, rebuttal) in self.scores().items():
            claim, status = self.claims[id], self.claims[id]["status"]
            assert (claim["strength"], claim["tension"]) == pytest.approx(scores, abs=1e-6)
            shown = [
                sum(each["contribution"] for each in claim["explain"][side]) for side in ("supporters", "rebutters")
            ]
            assert shown == pytest.approx([support, rebuttal], abs=1e-6)
            assert all(each["met"] for each in claim["rules"]) == self.meets_rules(claim)
            assert claim["explain"]["statusHistory"][-1]["status"] == status
            if status == "CANONICAL":
                assert not claim["conflicts"] and (not rebutted or claim["predicate"] in PROTECTED)
            elif status != "QUARANTINED":
                supported = support > 0 or len({each["source"] for each in counting(claim)}) > 1
                assert status == (
                    "DISPUTED" if claim["conflicts"] or rebutted else "SUPPORTED" if supported else "PROVISIONAL"
                )
            waiting["QUARANTINE" if status == "QUARANTINED" else "REBUTTAL"] += status == "QUARANTINED" or rebutted
        assert (
            Counter(each["kind"] for each in self.memory.queue(kinds=[Word("QUARANTINE"), Word("REBUTTAL")])) == waiting
        )

    def teardown(self):
        self.patch.undo()
        for revision, answer in list(getattr(self, "answers", {}).items())[::3]:
            assert everything(self.memory, SELECT, revision) == answer
        assert not hasattr(self, "memory") or not self.memory.verify()


def test_belief_agrees_with_the_model_after_any_sequence_of_mutations(database, monkeypatch):
    monkeypatch.setattr(Machine, "database", database)
    run_state_machine_as_test(
        Machine, settings=settings(max_examples=settings().max_examples // 25, stateful_step_count=30)
    )
