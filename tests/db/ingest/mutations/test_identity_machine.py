"""Random merges, splits and their undoing, against the naive model run on the statements' present entities."""

from dataclasses import replace

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import initialize, invariant, precondition, rule, run_state_machine_as_test

from tests.support import model
from tests.support.comparison import (
    SELECT,
    Sized,
    compare,
    describe_belief,
    describe_claim,
    everything,
    record,
)
from tests.support.memory import Memory, said

NAMES = "ABCD"


class Machine(Sized):
    @initialize(predicates=st.sampled_from(model.FAMILIES))
    def begin(self, predicates):
        self.memory, self.predicates, self.rules = Memory(self.database), predicates, model.Rules(model.AXIOMS)
        self.memory.ontology(model.turtle(model.AXIOMS), select="revision")
        made = self.memory.record(*(said(name, "tag", value=1) for name in NAMES), select="revision")
        self.memory.mutate("revert", "revision", target=made)
        self.live, self.parents, self.answers, self.claims, self.undo = [], {}, {}, [], None

    def root(self, name):
        return self.root(self.parents[name]) if name in self.parents else name

    def present(self):
        """Each live statement as it now reads, with the statement as it was written."""
        return {
            replace(each, fact=(self.root(each.fact[0]), each.fact[1], self.root(each.fact[2]))): each
            for each in self.live
        }

    def remember(self):
        self.undo = self.memory.revision, list(self.live), dict(self.parents)

    def pick(self, data):
        claim, present = data.draw(st.sampled_from(self.claims)), self.present()
        world = model.World(self.rules, present)
        alike = [each for each in world.beliefs if describe_belief(world, each) == describe_claim(self.rules, claim)]
        return claim, [present[each] for each in alike[0].evidence] if len(alike) == 1 else None

    @rule(data=st.data())
    def record(self, data):
        def identity(each):
            return self.rules.about(each), each.source, each.start, each.end

        self.remember()
        sayings = data.draw(st.lists(model.sayings(self.predicates, "AABD", "BCCD"), min_size=1, max_size=6))
        record(self.memory, sayings)
        for each in sayings:
            repeatable = each.start is not None and not self.rules.annotation("appendOnly", identity(each)[0])
            if not (repeatable and identity(each) in map(identity, self.live)):
                self.live.append(each)

    @rule(one=st.sampled_from(NAMES), other=st.sampled_from(NAMES), dry=st.sampled_from([False, False, True]))
    def merge(self, one, other, dry):
        self.remember()
        self.memory.mutate("mergeEntities", "revision", entity=one, into=other, dryRun=dry)
        if not dry and self.root(one) != self.root(other):
            self.parents[self.root(one)] = self.root(other)

    @precondition(lambda self: self.parents)
    @rule(data=st.data())
    def unmerge(self, data):
        self.remember()
        name = data.draw(st.sampled_from(sorted(self.parents)))
        self.memory.mutate("unmergeEntity", "revision", entity=name)
        del self.parents[name]

    @precondition(lambda self: self.claims)
    @rule(data=st.data(), side=st.sampled_from(["subject", "object"]), other=st.sampled_from(NAMES))
    def split(self, data, side, other):
        claim, evidence = self.pick(data)
        name = claim[side]["name"]
        if evidence and self.root(other) != name:
            self.remember()
            self.memory.mutate("splitEntity", "revision", entity=name, claims=[claim["id"]], name=other)
            for each in evidence:
                subject, object = (other if self.root(end) == name else end for end in each.fact[::2])
                self.live[self.live.index(each)] = replace(each, fact=(subject, each.fact[1], object))

    @precondition(lambda self: self.claims)
    @rule(data=st.data())
    def retract(self, data):
        claim, evidence = self.pick(data)
        if evidence:
            self.remember()
            self.memory.mutate("retract", "revision", claim=claim["id"])
            self.live = [each for each in self.live if each not in evidence]

    @precondition(lambda self: self.undo and self.undo[0] < max(self.answers))
    @rule()
    def revert_the_last_commit(self):
        revision, live, parents = self.undo
        self.remember()
        self.memory.mutate("revert", "revision", target={"revision": revision + 1})
        self.live, self.parents = live, parents

    @invariant()
    def claims_are_those_of_the_model(self):
        answer = everything(self.memory, SELECT)
        assert self.answers.setdefault(self.memory.revision, answer) == answer
        assert not {end["name"] for each in answer for end in (each["subject"], each["object"]) if end} & {
            *self.parents
        }
        self.claims = [each for each in answer if each["status"] != "DEPRECATED"]
        compare(model.World(self.rules, self.present()), self.claims)

    def teardown(self):
        self.patch.undo()
        for revision, answer in getattr(self, "answers", {}).items():
            assert everything(self.memory, SELECT, revision) == answer
        assert not hasattr(self, "memory") or not self.memory.verify()


def test_claims_follow_merges_and_splits_and_old_answers_never_change(database, monkeypatch):
    monkeypatch.setattr(Machine, "database", database)
    run_state_machine_as_test(
        Machine, settings=settings(max_examples=settings().max_examples // 12, stateful_step_count=20)
    )
