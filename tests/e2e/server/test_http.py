"""The HTTP surface: its guards, its limits and its errors."""

import re

import pytest
from graphql import build_client_schema, get_introspection_query

from doxa.core import limits
from tests.support.memory import said

QUERY = {"query": '{ space(name: "demo") { revision } }'}


def code(response):
    return response.status_code, response.json()["errors"][0]["extensions"]["code"]


def test_health_get_and_introspection(served):
    assert served.http.get("/healthz").json()["status"] == "ok"
    assert served.http.get("/graphql", params=QUERY).json() == {"data": {"space": {"revision": 6}}}
    assert build_client_schema(served.send(get_introspection_query())["data"]).get_type("Claim")
    assert code(served.http.get("/graphql", params={"query": "mutation { record { revision } }"})) == (405, "BAD_INPUT")
    assert code(served.http.get("/nothing")) == (404, "NOT_FOUND")


@pytest.mark.parametrize("path", ["/graphql", "/healthz", "/static/graphiql.js"])
def test_only_this_machine_may_be_named_in_host_and_origin(served, path):
    for host in ("rebound.example", "127.0.0.1.rebound.example", "x@127.0.0.1", "["):
        assert code(served.http.get(path, params=QUERY, headers={"Host": host})) == (400, "FORBIDDEN")
    for origin in ("https://other.example", "null", f"http://127.0.0.1:{served.port + 1}", "http://localhost"):
        assert code(served.http.get(path, params=QUERY, headers={"Origin": origin})) == (403, "FORBIDDEN")
    for host in ("localhost:1", "[::1]:7411"):
        assert served.http.get(path, params=QUERY, headers={"Host": host, "Origin": served.url}).status_code == 200


def test_a_form_cannot_post(served):
    response = served.http.post(
        "/graphql", content='{"query": "{ __typename }"}', headers={"Content-Type": "text/plain"}
    )
    assert code(response) == (415, "BAD_INPUT")


@pytest.mark.parametrize(
    "body",
    [b"", b"7", b"[]", b"{", b"\xff\xfe\xfd", b'{"query": 1}', b'{"query": "{a}", "variables": 1}', b'{"query": NaN}'],
)
def test_a_malformed_body_is_bad_input(served, body):
    response = served.http.post("/graphql", content=body, headers={"Content-Type": "application/json"})
    assert code(response) == (400, "BAD_INPUT")


def test_a_body_over_the_limit_is_refused_declared_or_not(served):
    headers = {"Content-Type": "application/json"}
    large = b" " * (limits.BODY_BYTES + 1)
    for content in (large, iter([large]), b"[" * 100_000):
        assert code(served.http.post("/graphql", content=content, headers=headers)) == (413, "LIMIT_EXCEEDED")


def doubling_fragments(count):
    fragments = "".join(f"fragment f{n} on Query {{ ...f{n + 1} ...f{n + 1} }}" for n in range(count))
    return f"{{ ...f0 }} {fragments} fragment f{count} on Query {{ __typename }}"


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        (
            '{ space { claim(id: "x") { '
            + "supersededBy { " * limits.QUERY_DEPTH
            + "id"
            + " }" * (limits.QUERY_DEPTH + 3),
            "LIMIT_EXCEEDED",
        ),
        ("{ " + " ".join(f"a{n}: __typename" for n in range(limits.QUERY_ALIASES + 1)) + " }", "LIMIT_EXCEEDED"),
        (doubling_fragments(60), "LIMIT_EXCEEDED"),
        ("{ a " * 5000, "LIMIT_EXCEEDED"),
        ("{ a(b: [" + "1 " * limits.QUERY_TOKENS, "LIMIT_EXCEEDED"),
        ("{ ...a } fragment a on Query { ...a }", "BAD_INPUT"),
        ("{ space { nothing } }", "BAD_INPUT"),
        ("{ space {", "BAD_INPUT"),
        ("{ space { claims(when: {at: $missing}) { totalCount } } }", "BAD_INPUT"),
        ('{ space(knownAt: "last Tuesday") { name } }', "BAD_INPUT"),
        ('{ space(name: "\ud83d") { name } }', "BAD_INPUT"),
        ("query a { __typename } query b { __typename }", "BAD_INPUT"),
        ("subscription { __typename }", "BAD_INPUT"),
    ],
    ids=lambda each: ascii(each[:30]),
)
def test_a_bad_query_gets_a_code(served, query, expected):
    assert served.send(query)["errors"][0]["extensions"]["code"] == expected


def test_half_an_emoji_in_variables_is_bad_input(served):
    query = "mutation($c: ClaimInput!) { record(claims: [$c]) { revision } }"
    for claim in (said("\ud83d", "p", "o"), said("s", "p", "o", "\ud83d"), {"\ud83d": 1}):
        assert served.send(query, {"c": claim})["errors"][0]["extensions"]["code"] == "BAD_INPUT"


def test_a_client_that_asks_for_graphql_statuses_gets_them(served):
    response = served.http.post(
        "/graphql", json={"query": "{"}, headers={"Accept": "application/graphql-response+json"}
    )
    assert response.status_code == 400 and response.headers["content-type"].startswith("application/graphql-response")


def test_graphiql_loads_only_from_the_server_itself(served):
    page = served.http.get("/graphql", headers={"Accept": "text/html"})
    assert "default-src 'none'" in page.headers["content-security-policy"]
    assets = set(re.findall(r'(?:src|href)="([^"]+)"', page.text)) - {"data:,"}
    assert len(assets) == 5 and all(each.startswith("/") and served.http.get(each).is_success for each in assets)
