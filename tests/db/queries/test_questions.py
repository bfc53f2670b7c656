"""The filter language in the store: against the naive model, and in the cases that the model lacks."""

import random
from datetime import date

import pytest

from doxa.core import limits
from doxa.queries.questions import finder
from doxa.queries.snapshot import open_snapshot
from doxa.resolvers import api
from tests.support import question_model as model
from tests.support.agents import Agent
from tests.support.memory import ANYTIME, Memory, Word, refused, said, short

EDGES = "edges { node { id subject { name } } periods { from until } }"
CLAIMS = f"""query($space: String!, $where: ClaimFilter, $when: When, $order: Order, $first: Int, $after: String) {{
    space(name: $space) {{ claims(where: $where, when: $when, order: $order, first: $first, after: $after) {{
        {EDGES} totalCount pageInfo {{ hasNextPage endCursor }} }} }} }}"""
OTHERS = f"""query($space: String!, $where: ClaimFilter, $when: When) {{ space(name: $space) {{
    totals(where: $where, when: $when) {{ groups {{ count }} }}
    changes(since: 0, where: $where, when: $when, first: 1000) {{ changes {{ id }} }}
    everyone: totals(by: [SUBJECT], when: {{anytime: true}}) {{
        groups {{ subject {{ name claims(where: $where, when: $when) {{ totalCount {EDGES} }} }} }} }} }} }}"""


@pytest.fixture(scope="module")
def made_up(database):
    """A space, and its claims as it reads them without the filter language."""
    memory = Memory(database)
    memory.ontology(model.ONTOLOGY)
    memory.record(*(
        said(*each[1:4], each.start, each.end, value=each.value, context=each.context, negated=each.negated)
        for each in model.world(random.Random(1), 45)
    ), select="revision")  # fmt: skip
    return memory, [
        model.Fact(
            each["id"], each["subject"]["name"], each["predicate"], each["object"] and each["object"]["name"],
            each["value"], short(each["validFrom"]), short(each["validUntil"]), each["context"], negated,
            each["status"],
        )
        for negated in (False, True)
        for each in memory.claims(negated=negated)
    ]  # fmt: skip


def spans(edge):
    return [(short(each["from"]), short(each["until"])) for each in edge["periods"]]


def by_id(edges):
    def years(edge):
        return [year for year in model.YEARS if any((start or 0) <= year < (end or 9999) for start, end in spans(edge))]

    return {each["node"]["id"]: (each["node"]["subject"]["name"], years(each)) for each in edges}


def expected(facts, where, when, subject=None):
    return {id: (side.subject, years) for id, (side, years) in model.answer(facts, where, when, subject).items()}


def paged(memory, first, **asked):
    edges, after = [], None
    while True:
        page = memory.run(CLAIMS, space=memory.space, first=first, after=after, **asked)["claims"]
        edges, after = edges + page["edges"], page["pageInfo"]["endCursor"]
        if not page["pageInfo"]["hasNextPage"]:
            assert page["totalCount"] == len(edges)
            return edges


def test_every_field_that_takes_a_filter_agrees_with_the_model(made_up, monkeypatch):
    (memory, facts), chance = made_up, random.Random(2)
    for turn in range(16):
        monkeypatch.setattr(finder, "_FEW_TO_SEEK", turn % 2 * 1000)  # so that it also takes the ways of large spaces
        monkeypatch.setattr(finder, "_FIRST_READ", 1)
        where, when = model.claim_filter(chance, chance.randrange(3)), model.valid_time(chance)
        wanted, others = expected(facts, where, when), memory.run(OTHERS, space=memory.space, where=where, when=when)
        assert by_id(paged(memory, 7, where=where, when=when)) == wanted, (where, when)
        assert sum(each["count"] for each in others["totals"]["groups"]) == len(wanted), (where, when)
        assert {each["id"] for each in others["changes"]["changes"]} == set(wanted), (where, when)
        for entity in (each["subject"] for each in others["everyone"]["groups"]):
            own = expected(facts, where, when, entity["name"])
            assert (by_id(entity["claims"]["edges"]), entity["claims"]["totalCount"]) == (own, len(own)), (where, when)


@pytest.mark.parametrize(
    ("order", "key"),
    [
        ("LOWEST_VALUE_FIRST", lambda fact: None if fact.object else model.typed(fact.value, True)),
        ("HIGHEST_VALUE_FIRST", lambda fact: None if fact.object else model.typed(fact.value, True)),
        (
            "LONGEST_FIRST",
            lambda fact: fact.start and (0, (date(fact.end or 2100, 1, 1) - date(fact.start, 1, 1)).days),
        ),
        ("SUBJECT_A_TO_Z", lambda fact: model.typed(fact.subject, True)),
        ("OBJECT_Z_TO_A", lambda fact: fact.object and model.typed(fact.object, True)),
    ],
)
def test_pages_in_any_order_have_each_claim_once_whoever_sorts_them(made_up, order, key):
    memory, facts = made_up
    descending, facts = order[:4] in ("HIGH", "LONG", "OBJE"), [each for each in facts if not each.negated]
    keyed = [each for each in facts if key(each)]
    keyed.sort(key=lambda fact: (-key(fact)[0] if descending else key(fact)[0], key(fact)[1]), reverse=descending)
    wanted = [each.id for each in keyed + [each for each in facts if not key(each)]]
    for where in ({}, {"and": [{}]}):
        assert [each["node"]["id"] for each in paged(memory, 9, where=where, when=ANYTIME, order=order)] == wanted


@pytest.fixture(scope="module")
def league(database):
    memory = Memory(database)
    memory.ontology(""":wed a owl:SymmetricProperty . :fields owl:inverseOf :plays .
        :captains rdfs:subPropertyOf :plays ; rdfs:domain :Captain .""")
    memory.record(
        said("Ada", "plays", "Leeds United", 2000, 2010), said("Bo", "plays", "Leeds United", 2008, 2012),
        said("Cy", "plays", "Leeds United", 2010, 2011), said("Bo", "plays", "Rovers", 2012),
        said("Di", "captains", "Rovers", 2014, 2016), said("Eve", "wed", "Ada", 2004, 2020),
        said("Eve", "won", "Cup", 1990, 1991), said("Ada", "earns", None, 2000, 2005, value=40_000),
        said("Bo", "earns", None, 2012, 2013, value=60_000), said("Bo", "earns", None, 2013, 2014, value="2020-02-02"),
    )  # fmt: skip
    return memory


def who(memory, **where):
    return [(each["node"]["subject"]["name"], spans(each)) for each in paged(memory, 9, where=where, when=ANYTIME)]


def test_inverses_inference_and_classes_take_part_in_patterns(league):
    captained = {"direction": "IN", "where": {"subjectType": "Captain"}}
    with_di = {"direction": "IN", "where": {"subject": "Di", "predicate": "plays", "infer": True}}
    for related in (captained, with_di):
        assert who(league, predicate="plays", objectHas=related) == [("Bo", [(2014, 2016)])]
    assert who(league, predicate="plays", infer=True, subjectName={"gt": "cz"}) == [("Di", [(2014, 2016)])]
    assert who(league, subjectName={"startsWith": "rov"}) == [("Rovers", [(2012, None)])]
    assert who(league, predicate="fields", objectHas={"where": {"predicate": "wed"}}) == [
        ("Leeds United", [(2004, 2010)])
    ]
    assert [name for name, _ in who(league, **{"not": {"or": [{"predicate": "plays"}, {"predicate": "earns"}]}})] == [
        "Eve", "Eve", "Di",
    ]  # fmt: skip


def test_totals_have_aggregates_durations_and_buckets(league):
    def groups(select, **asked):
        return league.read("totals", f"groups {{ {select} }}", when=ANYTIME, **asked)["groups"]

    assert groups("count sum min max mean earliest", where={"predicate": "earns"}) == [
        {"count": 3, "sum": 1e5, "min": 4e4, "max": 6e4, "mean": 5e4, "earliest": "2020-02-02T00:00:00Z"}
    ]
    decades = groups("period { from until } count", where={"predicate": "plays"}, by=[Word("DECADE")])
    assert [(*map(short, each["period"].values()), each["count"]) for each in decades] == [
        (2000, 2010, 2),
        (2010, 2020, 2),
    ]
    stays = groups(
        "duration { count min mean }", where={"predicate": "plays"}, by=[Word("OBJECT")], orderBy=Word("DURATION_MEAN")
    )
    assert stays[0]["duration"]["min"] > 14 * 365
    assert stays[1]["duration"] == {"count": 3, "min": 365, "mean": pytest.approx((3653 + 1461 + 365) / 3)}
    married = {"predicate": "plays", "subjectHas": {"where": {"predicate": "wed"}}}
    (found,) = groups("period { from } duration { sum }", where=married, by=[Word("YEAR")])
    assert (short(found["period"]["from"]), found["duration"]["sum"]) == (2004, 2192)


def test_pairs_that_share_time_at_the_same_object(league):
    ada, anyone = {"subject": "Ada", "predicate": "plays"}, {"predicate": "plays"}
    select = "pairs { a { subject { name } } b { subject { name } } periods { from until } }"
    for a, b, names in ((ada, anyone, ["Ada", "Bo"]), (anyone, ada, ["Bo", "Ada"])):
        (pair,) = league.read("pairs", select, a=a, b=b, sameObject=True)["pairs"]
        assert ([pair[side]["subject"]["name"] for side in "ab"], spans(pair)) == (names, [(2008, 2010)])
    (pair,) = league.read("pairs", select, a=ada, b=anyone, sameObject=True, relations=[Word("MEETS")])["pairs"]
    assert (pair["b"]["subject"]["name"], spans(pair)) == ("Cy", [])


def test_nested_claims_cost_the_same_statements_for_one_entity_as_for_many(league, statements):
    def cost(year):
        statements.clear()
        inner = 'claims(where: {predicate: "plays"}, when: {anytime: true}, first: 1) { totalCount }'
        select = f'claims(direction: IN, when: {{at: "{year}"}}) {{ nodes {{ subject {{ {inner} }} }} }}'
        nodes = league.read("entity", select, name="Leeds United")["claims"]["nodes"]
        return [each["subject"]["claims"]["totalCount"] for each in nodes], len(statements)

    (one, few), (two, many) = cost(2001), cost(2009)
    assert (one, two, few) == ([1], [1, 2], many)


def test_what_is_too_large_or_mixed_up_is_refused(league, monkeypatch):
    cursor = league.read("claims", "pageInfo { endCursor }", when=ANYTIME, first=1)["pageInfo"]["endCursor"]
    with refused("BAD_INPUT", "another order"):
        league.read("claims", "totalCount", after=cursor, order=Word("LONGEST_FIRST"))
    monkeypatch.setattr(limits, "PATTERN_CLAIMS", 5)
    with refused("LIMIT_EXCEEDED", "more than 5 claims"):
        league.read("totals", "groups { count }", where={"predicate": "plays", "not": {"subjectHas": {}}}, when=ANYTIME)


def test_a_count_and_whether_there_is_more_each_have_the_bound_to_themselves(memory, monkeypatch):
    memory.record(*(said(f"P{n}", "plays", "chess", 2000) for n in range(4)))
    monkeypatch.setattr(limits, "PATTERN_CLAIMS", 6)
    for object, count in (("chess", 0), ("go", 4)):
        where = {"predicate": "plays", "not": {"object": object}}
        found = memory.read("claims", "totalCount pageInfo { hasNextPage }", where=where, first=0)
        assert found == {"totalCount": count, "pageInfo": {"hasNextPage": count > 0}}


def test_merges_changes_and_subscriptions(memory):
    paid = {"predicate": "worksAt", "subjectHas": {"where": {"predicate": "earns", "value": {"gt": 5}}}}
    memory.record(said("Ada", "worksAt", "Acme", 2000), said("Bo", "worksAt", "Acme", 2000),
                  said("A. L.", "earns", None, 2002, value=9))  # fmt: skip
    memory.mutate("mergeEntities", entity="A. L.", into="Ada")
    memory.add("Bo", "worksAt", "Initech", 2010)
    memory.add("Ada", "worksAt", "Globex", 2010)
    assert who(memory, **paid) == [("Ada", [(2002, 2010)]), ("Ada", [(2010, None)])]
    assert memory.claims(snapshot={"revision": 1}, **paid) == []
    memory.mutate("renameEntity", entity="Globex", name="Hooli")
    renamed = {"predicate": "worksAt", "objectName": {"contains": "lobe"}}
    assert [len(memory.claims(snapshot={"revision": n}, **renamed)) for n in (4, 5)] == [1, 0]
    (merged,) = memory.read("entity", "merged { claims { totalCount } }", name="Ada")["merged"]
    assert merged["claims"]["totalCount"] == 2

    def changed(**where):
        found = memory.read("changes", "changes { kind after { summary } }", since=2, where=where)["changes"]
        return [(each["kind"], each["after"]["summary"].split()[0]) for each in found]

    assert changed(**paid) == [("REVISED", "Ada"), ("ADDED", "Ada")]
    assert changed(hasEnd=False, objectName={"eq": "acme"}, subject="Bo") == [("REVISED", "Bo")]

    request = api.GraphQLRequest(
        "subscription($s: String!, $w: ClaimFilter) { commits(space: $s, where: $w) { revision } }",
        {"s": memory.space, "w": paid},
    )
    interest = api.subscribe(memory.service, request, api.OWNER).interest
    with memory.database.connect() as connection:
        assert [interest.confirms(open_snapshot(connection, memory.space, revision=n)) for n in (3, 4)] == [False, True]


def test_an_agent_asks_with_the_same_filter(league):
    agent = Agent(league)
    married = '{"predicate": "plays", "subjectHas": {"where": {"predicate": "wed"}}}'
    (claim,) = agent.timeline(where=married)["claims"]
    assert claim["periods"] == [{"from": "2004-01-01", "until": "2010-01-01"}]
    (group,) = agent.timeline(where={"value": {"gt": 50_000}}, by="subject")["groups"]
    assert (group["subject"], group["max"], group["days"]["sum"]) == ("Bo", 60_000, 366)
    assert [each["kind"] for each in agent.timeline(where=married, since=1)["changes"]] == ["added"]
    with refused("BAD_INPUT", "only what is believed"):
        agent.timeline(where={"subjectHas": {"where": {"status": "QUARANTINED"}}})
