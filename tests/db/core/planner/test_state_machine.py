"""Random sequences of every mutation, through GraphQL and Neo4j, against the naive model."""

from collections import Counter
from dataclasses import replace

from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from tests.support import model
from tests.support.comparison import (
    SELECT,
    Sized,
    claim_input,
    compare,
    describe_belief,
    describe_claim,
    everything,
    record,
    time,
)
from tests.support.memory import Memory, refused
from tests.support.model import Said

NOW = 10**6
"""When a statement with no observation is observed: later than every other hour here."""


def first_statement(claim):
    return min(claim["evidence"], key=lambda each: each["ending"])


class Machine(Sized):
    @initialize(predicates=st.sampled_from(model.FAMILIES))
    def begin(self, predicates):
        self.memory, self.predicates = Memory(self.database), predicates
        self.rules, self.live = model.Rules(model.AXIOMS), []
        self.memory.ontology(model.turtle(model.AXIOMS), select="revision")
        self.answers, self.claims, self.undo = {}, [], None

    @property
    def world(self):
        return model.World(self.rules, self.live)

    def remember(self):
        self.undo = self.memory.revision, self.rules, list(self.live)

    def admit(self, said):
        def identity(each):
            return self.rules.about(each), each.source, each.start, each.end

        repeatable = said.start is not None and not self.rules.annotation("appendOnly", identity(said)[0])
        if not (repeatable and identity(said) in map(identity, self.live)):
            self.live.append(said)

    def pick(self, data):
        claim, world = data.draw(st.sampled_from(self.claims)), self.world
        return claim, next(
            each for each in world.beliefs if describe_belief(world, each) == describe_claim(self.rules, claim)
        )

    def drop(self, sayings):
        self.live = [each for each in self.live if each not in sayings]

    @rule(data=st.data())
    def record(self, data):
        self.remember()
        sayings = data.draw(st.lists(model.sayings(self.predicates), min_size=1, max_size=5))
        record(self.memory, sayings)
        for each in sayings:
            self.admit(each)

    @rule(data=st.data(), dry=st.booleans())
    def record_one(self, data, dry):
        self.remember()
        said = data.draw(model.sayings(self.predicates))
        record(self.memory, [said], dryRun=dry)
        if not dry:
            self.admit(said)

    @precondition(lambda self: self.claims)
    @rule(data=st.data(), hour=st.integers(0, 18))
    def end(self, data, hour):
        self.remember()
        claim, belief = self.pick(data)
        endless = any(self.rules.annotation(kind, belief.triple) for kind in ("timeless", "appendOnly"))
        if endless or (belief.start is not None and hour <= belief.start):
            with refused("BAD_INPUT"):
                self.memory.mutate("end", claim=claim["id"], at=time(hour))
            return
        self.memory.mutate("end", "revision", claim=claim["id"], at=time(hour))
        for each in (each for each in belief.evidence if not each.ending):
            if each.begins >= hour:
                self.drop([each])
            elif each.end is not None and each.end > hour:
                self.live[self.live.index(each)] = replace(each, end=hour)
        same = (each for each in self.live if self.rules.about(each) == belief.triple)
        if not any((each.source, each.end) == ("local", hour) for each in same):
            fact = next(each.fact for each in belief.evidence if each.fact[1] == self.spelling(claim))
            self.live.append(Said(fact, belief.triple[1], "local", None, hour, NOW, True, belief.triple[2]))

    def spelling(self, claim):
        """An ending is spelt like the claim's first statement."""
        before = self.memory.claim(claim["id"], "evidence { predicate ending }", {"revision": self.undo[0]})
        return first_statement(before)["predicate"]

    @precondition(lambda self: self.claims)
    @rule(data=st.data(), corrected=st.booleans())
    def retract_or_correct(self, data, corrected):
        self.remember()
        claim, belief = self.pick(data)
        self.drop(belief.evidence)
        if corrected:
            said = data.draw(model.sayings(self.predicates).filter(lambda each: each.start is not None))
            self.memory.mutate("correct", "revision", claim=claim["id"], replacement=claim_input(said))
            self.admit(said)
        else:
            self.memory.mutate("retract", "revision", claim=claim["id"])

    @precondition(lambda self: self.claims)
    @rule(data=st.data())
    def withdraw_a_statement(self, data):
        self.remember()
        claim, belief = self.pick(data)
        evidence = data.draw(st.sampled_from(claim["evidence"]))
        wanted = evidence["source"], evidence["validFrom"], evidence["validUntil"]
        alike = [each for each in belief.evidence if (each.source, time(each.start), time(each.end)) == wanted]
        if len(alike) == 1:
            self.memory.mutate("withdraw", "revision", target={"evidence": evidence["id"]})
            self.drop(alike)

    @precondition(lambda self: len(self.live) > 6)
    @rule(data=st.data())
    def withdraw_a_source(self, data):
        self.remember()
        source = data.draw(st.sampled_from(self.live)).source
        self.memory.mutate("withdraw", "revision", target={"source": source})
        self.drop([each for each in self.live if each.source == source])

    @precondition(lambda self: self.undo and self.undo[0] < max(self.answers))
    @rule()
    def revert_the_last_commit(self):
        revision, rules, live = self.undo
        self.remember()
        self.memory.mutate("revert", "revision", target={"revision": revision + 1})
        self.rules, self.live = rules, live

    @precondition(lambda self: self.claims)
    @rule(data=st.data())
    def edit_the_ontology(self, data):
        self.remember()
        relevant = [each for each in model.AXIOMS if set(each[1:]) & set(self.predicates)]
        dropped = data.draw(st.sets(st.sampled_from(relevant), max_size=3))
        if any(each.source == "local" for each in self.live):
            dropped -= {each for each in dropped if each[0] == "symmetric"}  # which way an ending is written is free
        self.rules = model.Rules(each for each in model.AXIOMS if each not in dropped)
        self.memory.ontology(model.turtle(self.rules.axioms), select="revision")

    @invariant()
    def claims_are_those_of_the_model(self):
        answer = everything(self.memory, SELECT)
        assert self.answers.setdefault(self.memory.revision, answer) == answer
        before, self.claims = self.claims, [each for each in answer if each["status"] != "DEPRECATED"]
        compare(self.world, self.claims)

        holders = {each["id"]: claim["id"] for claim in self.claims for each in claim["evidence"]}
        for claim in before:
            first = first_statement(claim)
            if first["id"] in holders and not first["ending"] and holders[first["id"]] != claim["id"]:
                assert self.memory.claim(claim["id"], "id")["id"] == holders[first["id"]]

    def teardown(self):
        self.patch.undo()
        for revision, answer in getattr(self, "answers", {}).items():
            assert everything(self.memory, SELECT, revision) == answer
        assert not hasattr(self, "memory") or not self.memory.verify()


def test_every_mutation_agrees_with_the_model_and_old_answers_never_change(database, monkeypatch):
    monkeypatch.setattr(Machine, "database", database)
    run_state_machine_as_test(
        Machine, settings=settings(max_examples=settings().max_examples // 12, stateful_step_count=25)
    )


@settings(max_examples=settings().max_examples // 8)
@given(st.data(), st.sampled_from(model.FAMILIES))
def test_any_order_of_arrival_gives_the_same_claims(database, data, predicates):
    sayings = data.draw(st.lists(model.sayings(predicates), min_size=4, max_size=10))
    rules, results = model.Rules(model.AXIOMS), []
    for batches in ([sayings], [[each] for each in data.draw(st.permutations(sayings))]):
        memory = Memory(database)
        memory.ontology(model.turtle(model.AXIOMS), select="revision")
        for batch in batches:
            record(memory, batch)
        claims = everything(memory, SELECT)
        found = {claim["id"]: describe_claim(rules, claim) for claim in claims}
        results.append(
            Counter((found[each["id"]], found.get((each["supersededBy"] or {}).get("id"))) for each in claims)
        )
    assert results[0] == results[1]
