"""Read-only Cypher, and Doxa's own statements."""

import re
from itertools import combinations

import pytest

from doxa.operations.spaces.contents import PARTS
from doxa.store.cypher import CypherFiles
from doxa.store.plans import explained
from tests.support.memory import refused, said

CYPHER = """query($s: String!, $n: Int! = 1000, $t: Float! = 30) {
    cypher(statement: $s, maxRows: $n, maxSeconds: $t) { columns rows truncated } }"""


@pytest.mark.parametrize(
    "statement",
    [
        "CREATE (n:Intruder)",
        "MATCH (n:Space {name: $space}) SET n.name = 'x'",
        "MATCH (n {space: $space}) DETACH DELETE n",
        "CALL () { MERGE (:Intruder) } RETURN 1",
        "FOREACH (x IN [1] | CREATE (:Intruder))",
        "LOAD CSV FROM 'file:///none.csv' AS row RETURN row",
        "RETURN COLLECT { LOAD CSV FROM 'file:///none.csv' AS row RETURN row }",
        "RETURN [x IN [1] | COLLECT { LOAD CSV FROM 'file:///none.csv' AS row RETURN row }]",
        "RETURN [x IN [1] | COLLECT { CALL dbms.listConfig() YIELD name RETURN name }]",
        "RETURN CASE WHEN rand() < 2 THEN COLLECT { RETURN gds.version() } END",
        "RETURN [x IN [1] | ['\"', COLLECT { load /* */ csv FROM 'file:///none.csv' AS row RETURN row }, '\"']]",
        "SHOW TRANSACTIONS",
        "TERMINATE TRANSACTIONS 'neo4j-transaction-0'",
        "SHOW USERS",
        "CREATE USER intruder SET PASSWORD 'a long password'",
        "DROP INDEX claim_id",
        "CALL dbms.listConfig()",
        "CALL db.createLabel('Intruder')",
        "CALL gds.graph.drop('g', false)",
        "MATCH (a:Doxa) RETURN gds.graph.project('g', a, a)",
        "MATCH (a:Doxa) RETURN `gds`.`graph`.`project`('g', a, a)",
        "WITH '\"' AS quote RETURN quote + gds.version() + '\"'",
        "WITH 'a\\\\' AS s RETURN [s, 'b\\\\', gds.version(), '\\\\']",
    ],
)
def test_all_but_reading_is_refused(memory, statement):
    memory.add("a", "likes", "b")
    with refused("FORBIDDEN"):
        memory.cypher(statement)
    assert memory.cypher("MATCH (n:Intruder) RETURN count(n)") == [[0]] and len(memory.claims()) == 1


@pytest.mark.parametrize(
    ("statement", "rows"),
    [
        (
            "RETURN 'CREATE (n) LOAD CSV gds.graph.drop(x)' AS `delete` // SET",
            [["CREATE (n) LOAD CSV gds.graph.drop(x)"]],
        ),
        ("MATCH (e:Entity {space: $space}) RETURN e.name ORDER BY e.name DESC LIMIT 1;", [["Oslo"]]),
        (
            "MATCH p = shortestPath((:Entity {space: $space, name: 'Ada'})-[*]-(:Source {space: $space})) "
            "RETURN length(p)",
            [[2]],
        ),
        ("MATCH (:Entity {space: $space, name: 'Ada'})((a)-[:CLAIM]->(b)){1,3}(z) RETURN DISTINCT z.name", [["Oslo"]]),
        (
            "MATCH ()-[c:CLAIM {space: $space}]->() RETURN c.validFrom, c.validUntil.year",
            [["2020-01-01T00:00:00Z", 9999]],
        ),
        (
            "RETURN duration.between(date('2020'), date('2021')), 0.0 / 0.0, date('2020')",
            [["P1Y", "nan", "2020-01-01"]],
        ),
        (
            "RETURN datetime('2020-01-01T10:20:30.500Z'), datetime('2020-01-01T10:00+01:00').hour",
            [["2020-01-01T10:20:30.5Z", 10]],
        ),
        ("CALL db.labels() YIELD label WHERE label = 'Claim' RETURN label", [["Claim"]]),
        (
            "MATCH (n:Source {space: $space}) RETURN [x IN [1] | COUNT { (n)<--() }] AS a UNION RETURN [0] AS a",
            [[[1]], [[0]]],
        ),
        ("RETURN 'LOAD CSV FROM x CALL a.b()'", [["LOAD CSV FROM x CALL a.b()"]]),
        ("CYPHER 5 OPTIONAL MATCH (n:Nothing) RETURN n", [[None]]),
    ],
)
def test_reading_is_allowed_whatever_words_it_holds(memory, statement, rows):
    memory.add("Ada", "livesIn", "Oslo", 2020)
    assert memory.cypher(statement) == rows


def test_rows_and_time_are_limited(memory):
    endless = "UNWIND range(1, 100000) AS a UNWIND range(1, 100000) AS b "
    assert memory.run(CYPHER, s=endless + "RETURN b", n=2) == {"columns": ["b"], "rows": [[1], [2]], "truncated": True}
    with refused("LIMIT_EXCEEDED", "time limit"):
        memory.run(CYPHER, s=endless + "MATCH (d:Doxa) RETURN count(d)", t=0.2)
    with refused("LIMIT_EXCEEDED", "Rows"):
        memory.run(CYPHER, s="RETURN 1", n=10**6)
    for mistake in ("MATCH (n RETURN n", "RETURN 1 / 0", "RETURN $missing", "RETURN 1; RETURN 2", " "):
        with refused("BAD_INPUT"):
            memory.run(CYPHER, s=mistake)


def test_the_inspection_queries(memory):
    memory.record(
        said("Ada", "livesIn", "Oslo", 2020),
        said("Ada", "livesIn", "Rome", 2020),
        said("Ada", "paid", None, 2021, value=5),
    )
    memory.mutate("retract", claim=memory.add("Ben", "likes", "Ada", 2020))
    named = {each["name"]: each["statement"] for each in memory.run("{ inspections { name statement } }")}
    answers = {name: memory.cypher(statement, entity="ben") for name, statement in named.items()}
    assert [row[2] for row in answers.pop("beliefs")] == ["Oslo", "Rome", 5]
    assert answers.pop("disputes") == [["Ada", "livesIn", "Oslo", "Ada", "livesIn", "Rome", "2020-01-01T00:00:00Z"]]
    assert [(row[0], row[6]) for row in answers.pop("history")] == [(2, "PROVISIONAL"), (3, "DEPRECATED")]
    assert answers.pop("hubs")[0] == ["Ada", 3]
    assert [row[0] for row in answers.pop("orphans")] == ["Ben"]
    assert not answers


def variants_of(files, name, chosen):
    """Each way to fill the gaps in a file's includes, and in those of the files that fill them."""
    variants = [chosen]
    for prefix, part in re.findall(r"include (\w+)_\{(\w+)\}", files.paths[name].read_text()):
        options = [each for each in sorted(files.paths) if each.startswith(f"_{prefix}_")]
        variants = [
            filled
            for variant in variants
            for option in options
            for filled in variants_of(files, option, variant | {part: option.removeprefix(f"_{prefix}_")})
        ]
    return variants


def can_be_sent(variant):
    """An order in the terms of one index goes only with the start that reads that index."""
    index = variant.get("order", "").partition("_of_")[2]
    return not index or index == variant["start"]


def with_every_pair(variants):
    """All of those with up to two gaps. With three there are too many to plan, so each pair of fillings comes once."""
    unseen = {n: set(combinations([None, *each.items(), None], 2)) for n, each in enumerate(variants)}
    while unseen:
        best = max(unseen, key=lambda n: len(unseen[n]))
        yield variants[best]
        unseen = {n: left for n, pairs in unseen.items() if (left := pairs - unseen[best])}


def own_statements():
    for package in (
        "doxa.queries",
        "doxa.ingest",
        "doxa.recall",
        "doxa.store",
        "doxa.operations",
        "doxa.consolidation",
    ):
        files = CypherFiles(package)
        names = sorted(files.paths)
        for name in (name for name in names if not name.startswith("_")):
            if "all_{way}" in files.paths[name].read_text():
                yield pytest.param(files.load(name, way="by_handle"), id=f"{name} by handle")
                yield from (pytest.param(part.statement(name), id=f"{name} {part.label}") for part in PARTS)
                continue
            for variant in with_every_pair(list(filter(can_be_sent, variants_of(files, name, {})))):
                if "<size>" in files.load(name, **variant):
                    continue  # that index is made when a model loads; test_recall.py runs these
                yield pytest.param(files.load(name, **variant), id=" ".join([package, name, *variant.values()]))


def operators(plan):
    yield plan["operatorType"].partition("@")[0], plan["args"].get("Details", "")
    for child in plan.get("children", ()):
        yield from operators(child)


@pytest.mark.parametrize("statement", list(own_statements()))
def test_no_statement_of_doxa_scans_the_graph(database, statement):
    with database.session() as session:
        plan = session.run(explained(statement), p={}).consume().plan
    scans = [each for each in operators(plan) if "Scan" in each[0]]
    if re.search(r"elementId\(\w+\) =", statement):  # it takes no hint, and a near-empty store is scanned instead
        scans = [each for each in scans if "All" not in each[0]]
    assert not scans or ":Doxa" in statement or statement == CypherFiles("doxa.operations").load("strays")


@pytest.mark.parametrize(
    ("name", "parts"),
    [
        *((name, {}) for name in ("head", "head_at_time", "commits", "versions_by_id", "version_counts", "history")),
        *(("observations", {"within": each}) for each in ("space", "session")),
        *(("claims", {"start": "space", "order": each}) for each in ("oldest", "newest")),
        *(("claims", {"start": "predicate", "order": f"{each}_of_predicate"}) for each in ("oldest", "newest")),
        *(("claims", {"start": "status", "order": f"{each}_of_status"}) for each in ("oldest", "newest")),
        *((name, {}) for name in ("beliefs", "first_recorded", "sources", "observations_before")),
    ],
)
def test_heads_and_pages_come_from_an_index_in_order(database, name, parts):
    with database.session() as session:
        plan = session.run(explained(CypherFiles("doxa.queries").load(name, **parts)), p={}).consume().plan
    assert not [each for each, _ in operators(plan) if "Top" in each or "Sort" in each]
