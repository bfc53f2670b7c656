"""How the server's threads are shared, and what a request is judged to ask of them. None of it needs a server."""

import threading
from collections import Counter

import graphql
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from doxa.core import limits
from doxa.core.access import OWNER, Caller, Scope
from doxa.core.errors import Code, DoxaError
from doxa.core.limits import Share
from doxa.resolvers import api, bounds, classification
from doxa.resolvers.classification import WorkKind
from doxa.server.lanes import Lane


def key(name, *spaces):
    return Caller(name, Scope.WRITE, frozenset(spaces) or None, key=name)


@pytest.fixture
def go():
    yield (event := threading.Event())
    event.set()


def test_a_busy_space_takes_only_its_share_and_is_refused_past_its_queue(go):
    lane = Lane("writes", Share(4, 2, 4, space_queue=3))
    busy = [lane.submit(OWNER, ["busy"], go.wait) for _ in range(5)]
    with pytest.raises(DoxaError, match="'busy' has 3 writes waiting") as refusal:
        lane.submit(OWNER, ["busy"], go.wait)
    assert refusal.value.code is Code.UNAVAILABLE and [each.running() for each in busy] == [True] * 2 + [False] * 3
    assert lane.submit(OWNER, ["quiet"], lambda: "done").result(10) == "done"
    go.set()
    assert all(each.result(10) for each in busy)


def test_a_key_has_one_share_for_all_its_spaces_and_none_of_a_space_that_it_cannot_see(go):
    lane = Lane("reads", Share(4, 1, 2, key_queue=1))
    held = [lane.submit(key("greedy", "a", "b"), [space], go.wait) for space in ("a", "hidden", "b")]
    assert [each.running() for each in held] == [True, True, False]
    with pytest.raises(DoxaError, match="key 'greedy'"):
        lane.submit(key("greedy"), ["c"], go.wait)
    assert lane.submit(key("owner"), ["hidden"], lambda: "done").result(10) == "done"


def test_a_free_thread_goes_to_the_space_that_has_fewest(go):
    lane, first, order = Lane("reads", Share(2, 2, 2)), threading.Event(), []
    lane.submit(OWNER, ["busy"], go.wait)
    lane.submit(OWNER, ["busy"], first.wait)
    waiting = [lane.submit(OWNER, [space], lambda space=space: order.append(space)) for space in ("busy", "quiet")]
    first.set()
    assert [each.result(10) for each in waiting] and order == ["quiet", "busy"]


def test_a_request_that_is_cancelled_while_it_waits_never_runs(go):
    lane, ran = Lane("writes", Share(1, 1, 1)), []
    _, cancelled, last = (lane.submit(OWNER, ["a"], work) for work in (go.wait, lambda: ran.append(1), lambda: "done"))
    assert cancelled.cancel()
    go.set()
    assert last.result(10) == "done" and not ran


@settings(max_examples=30)
@given(st.lists(st.tuples(st.sampled_from("kl"), st.sets(st.sampled_from("abc")), st.booleans()), max_size=30))
def test_all_work_is_done_and_no_share_is_ever_passed(requests):
    lane, lock, now, most = Lane("reads", Share(4, 2, 3)), threading.Lock(), Counter(), Counter()

    def work(parties, fails):
        with lock:
            now.update(parties)
            most.update({each: max(0, now[each] - most[each]) for each in parties})
        threading.Event().wait(0.001)
        with lock:
            now.subtract(parties)
        return 1 / (not fails)

    futures = [lane.submit(key(k), spaces, lambda a=[k, *spaces], f=fails: work(a, f)) for k, spaces, fails in requests]
    assert [bool(each.exception(10)) for each in futures] == [fails for *_, fails in requests]
    assert all(count <= (3 if party in "kl" else 2) for party, count in most.items())


@pytest.mark.parametrize(
    ("query", "variables", "work", "spaces"),
    [
        ("{ space { revision } }", None, WorkKind.READ, {"default"}),
        ("{ spaces { name } }", None, WorkKind.READ, set()),
        ("{ nonsense }", None, WorkKind.READ, set()),
        ('query($s: String! = "a", $t: Time) { space(name: $s, knownAt: $t) { revision } }', {}, WorkKind.READ, {"a"}),
        ("query($t: Time) { space(knownAt: $t) { revision } }", {"t": "2020"}, WorkKind.SEARCH, {"default"}),
        (
            '{ ...Q } fragment Q on Query { space(name: "a") { ... { communities { __typename } } } }',
            {},
            WorkKind.SEARCH,
            {"a"},
        ),
        (
            'mutation($s: String!) { record(space: $s) { hash } b: record(space: "b") { hash } }',
            {"s": "e\u0301"},
            WorkKind.WRITE,
            {"é", "b"},
        ),
        ("mutation { consolidate { id } }", None, WorkKind.JOB, {"default"}),
    ],
)
def test_a_request_counts_for_its_spaces_as_its_slowest_field(query, variables, work, spaces):
    assert api.classify(api.GraphQLRequest(query, variables))[1:] == (work, spaces)


def test_the_slow_fields_are_fields():
    fields = {name for type in ("Query", "Mutation", "Space") for name in api.SCHEMA._schema.type_map[type].fields}
    assert fields >= classification._SEARCHES | classification._JOBS


@pytest.mark.parametrize(
    "variables",
    [{"c": [None] * 10_001}, {"o": [{"claims": [None] * 5_000}] * 2}, {"o": {"text": "", "paths": [None] * 10_001}}],
)
def test_too_large_a_batch_is_refused_before_any_of_it_is_coerced(variables):
    """Coercion would find fault with each None."""
    query = "mutation($c: [ClaimInput!], $o: [ObservationInput!]) { record(claims: $c, observations: $o) { hash } }"
    (error,) = api._run(graphql.parse(query), api.GraphQLRequest(query, variables), None).errors
    assert error.original_error.code is Code.LIMIT_EXCEEDED and "10,000" in error.message


@settings(max_examples=20)
@given(
    st.lists(st.sampled_from(['"a \\" #"', '"""b \\""" " c"""', '""', "-1.5e+3", "x_1", "...", "{", "$", ", #a b\n!"]))
)
def test_tokens_are_counted_as_the_parser_counts_them(parts):
    lexer, count = graphql.Lexer(graphql.Source(" ".join(parts))), 0
    while lexer.advance().kind is not graphql.TokenKind.EOF:
        count += 1
    at_the_limit = " ".join(parts) + " a" * (limits.QUERY_TOKENS - count)
    bounds.check_length(at_the_limit)
    with pytest.raises(DoxaError, match="tokens"):
        bounds.check_length(at_the_limit + " a")
