"""The argumentation semantics and the learning of trust, with no database."""

import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from doxa.core.belief.strength import Argument, Network
from doxa.core.belief.trust import Trust, base_score
from doxa.core.belief.truth_discovery import VotedClaim, learn_trust
from tests.support import belief_model


def solve(bases, edges=(), rivals=()):
    def side(id, wanted):
        return {by: weight for by, claim, rebuts, weight in edges if (claim, rebuts) == (id, wanted)}

    arguments = {id: Argument(base, side(id, False), side(id, True)) for id, base in bases.items()}
    network = Network(arguments, rivals_by_claim(bases, rivals), {}, {})
    return {id: network.belief(id, None) for id in bases}


def rivals_by_claim(bases, pairs):
    return {id: {other for pair in pairs if id in pair for other in pair} - {id} for id in bases}


def test_the_duality_example_that_potyka_published():
    """Each x attacks its a and supports its b. The figures are those for quadratic energy, cut to two digits."""
    bases = {"a1": 0.5, "a2": 0.7, "a3": 0.2, "x1": 0.8, "x2": 0.6, "x3": 0.4, "b1": 0.5, "b2": 0.3, "b3": 0.8}
    edges = [(f"x{n}", f"{side}{n}", side == "a", 1) for n in "123" for side in "ab"]
    published = {"a1": 0.30, "a2": 0.51, "a3": 0.17, "b1": 0.70, "b2": 0.49, "b3": 0.83, "x1": 0.8}
    found = solve(bases, edges)
    assert {id: round(found[id].strength, 2) for id in published} == published


@st.composite
def networks(draw):
    ids = "abcdef"[: draw(st.integers(2, 6))]
    pairs = st.permutations(ids).map(lambda each: tuple(each[:2]))
    bases = {id: draw(st.sampled_from([0.1, 0.5, 0.5, 0.75, 0.99])) for id in ids}
    weights = draw(
        st.dictionaries(st.tuples(pairs, st.booleans()), st.sampled_from([0.2, 1, 1]), min_size=1, max_size=14)
    )
    edges = [(*pair, rebuts, weight) for (pair, rebuts), weight in weights.items()]
    return bases, edges, draw(st.lists(pairs, max_size=3))


@given(networks())
def test_it_settles_where_the_naive_model_does_in_any_order(network):
    bases, edges, rivals = network
    found, expected = solve(*network), belief_model.strengths(bases, edges, rivals_by_claim(bases, rivals))
    for id, belief in found.items():
        assert (belief.strength, belief.tension, belief.support, belief.rebuttal) == pytest.approx(
            expected[id], abs=1e-6
        )
    assert solve(dict(reversed(bases.items())), edges[::-1], rivals[::-1]) == found


@given(networks())
def test_a_supporter_never_lowers_strength_and_a_rebutter_never_raises_it(network):
    bases, edges, rivals = network
    after = solve(*network)
    for edge in edges:
        _, claim, rebuts, _ = edge
        gain = after[claim].strength - solve(bases, [each for each in edges if each != edge], rivals)[claim].strength
        assert (-gain if rebuts else gain) >= -2e-9


@pytest.mark.parametrize("size", [2, 3, 2000])
def test_a_ring_of_support_gains_nothing(size):
    bases = {str(n): 0.4 for n in range(size)}
    arguments = {str(n): Argument(0.4, {str((n + 1) % size): 1}, {}) for n in range(size)}
    network = Network(arguments, dict.fromkeys(bases, ()), {}, {})
    assert {network.belief(id, None)[:4] for id in bases} == {(0.4, 0.4, 0.4, 0)}


def test_many_that_all_rebut_each_other_settle_on_a_fixed_point():
    bases = {str(n): 0.9 for n in range(40)}
    found = solve(bases, [(one, other, True, 1) for one in bases for other in bases if one != other])
    (strength,) = {each.strength for each in found.values()}
    assert strength == pytest.approx(belief_model.move(0.9, -39 * strength), abs=1e-7)


def test_tension_needs_two_strong_sides():
    def tension(own, rival):
        return solve({"a": own, "b": rival}, rivals=["ab"])["a"].tension

    assert tension(0.9, 0.9) > 0.8 > 0.2 > max(tension(0.9, 0.1), tension(0.1, 0.9), tension(0.1, 0.1))
    assert solve({"a": 0.9})["a"].tension == 0


def test_base_scores_stay_as_they_are():
    """Old answers are worked out from them."""
    assert base_score({"p": 1}, {"p": Trust(0.8)}) == 0.8
    assert base_score({"p": 1, "q": 1.5, "r": 1}, {"r": Trust(learned=0.9, marked=True)}) == 0.723076923
    assert (base_score({"p": 1}, {"p": Trust(1)}), base_score({"p": 1}, {"p": Trust(0)})) == (0.999, 0)


def contests(accuracy, seed, share=None):
    chance, claims = random.Random(seed), {}
    for number in range(150):
        answers = {}
        for source, right in accuracy.items():
            if chance.random() < (share or {}).get(source, 1):
                answer = "right" if chance.random() < right else f"wrong{chance.randrange(4)}"
                answers.setdefault(f"{number} {answer}", {})[source] = 1
        claims |= {id: VotedClaim(voices, frozenset(answers) - {id}, None) for id, voices in answers.items()}
    return claims


@pytest.mark.parametrize("seed", range(5))
def test_learned_trust_follows_accuracy_however_much_a_source_says(seed):
    accuracy = {"good": 0.95, "fair": 0.9, "so-so": 0.6, "poor": 0.4, "bad": 0.3, "rare": 0.1}
    learned = learn_trust(contests(accuracy, seed, {"rare": 0.1}), {})
    assert (
        min(learned["good"], learned["fair"]) > learned["so-so"] > max(learned["poor"], learned["bad"], learned["rare"])
    )
    assert learned["fair"] > 0.5 > learned["poor"]


def test_sources_that_are_all_good_keep_their_trust():
    assert all(0.4 < each < 0.6 for each in learn_trust(contests({"p": 1, "q": 0.99, "r": 0.98}, 1), {}).values())


def disputes(count, *sides):
    """Each side is the letters of its sources."""
    ids = [[f"{n} {side}" for side in sides] for n in range(count)]
    return {id: VotedClaim(dict.fromkeys(id.split()[1], 1), frozenset(own) - {id}, None) for own in ids for id in own}


def test_a_source_that_states_the_winner_and_a_second_value_loses_nothing():
    assert set(learn_trust(disputes(200, "abc", "a"), {}).values()) == {0.5}


def test_a_chance_lead_does_not_let_a_source_win_every_dispute_of_one_against_one():
    learned = learn_trust(disputes(200, "a", "b") | disputes(2, "acd", "be"), {})
    assert abs(learned["a"] - learned["b"]) < 0.1


def test_a_few_disputes_move_trust_little_and_many_move_it_far():
    few, many = (learn_trust(disputes(count, "ab", "c"), {})["c"] for count in (2, 200))
    assert few > 0.4 and many < 0.05


def test_a_near_miss_costs_less_than_a_wild_one():
    claims = {}
    for n in range(20):
        answers = {f"{n}a": (20.0, "pqr"), f"{n}b": (20.1, "n"), f"{n}c": (35.0, "w")}
        claims |= {
            id: VotedClaim(dict.fromkeys(by, 1), frozenset(answers) - {id}, x) for id, (x, by) in answers.items()
        }
    learned = learn_trust(claims, {})
    assert learned["p"] >= learned["n"] > 5 * learned["w"]
