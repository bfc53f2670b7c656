"""No request gets INTERNAL or a 500, or hangs: generated from the schema, or raw HTTP."""

import http.client
import json
import random
import socket
from contextlib import suppress
from urllib.parse import quote

import graphql
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support import nasty, walker
from tests.support.memory import Memory

pytestmark = pytest.mark.usefixtures("watchdog")

SPACE = walker.SCHEMA.get_type("Space")
FIELDS = [
    (type, name)
    for type in (walker.SCHEMA.query_type, SPACE, walker.SCHEMA.mutation_type)
    for name, field in type.fields.items()
    if field.args
]
SEEDS = st.integers(0, 2**32)


class Request:
    """A query whose arguments, at every depth, are variables: only those can hold NaN or half a surrogate pair."""

    def __init__(self, inputs):
        self.inputs, self.declared, self.variables = inputs, [], {}

    def call(self, name, field, inner, /, **fixed):
        given = []
        for argument, value in (self.inputs.arguments(field.args) | fixed).items():
            self.variables[variable := f"v{len(self.variables)}"] = value
            self.declared.append(f"${variable}: {field.args[argument].type}")
            given.append(f"{argument}: ${variable}")
        return name + (f"({', '.join(given)})" if given else "") + inner

    def selection(self, type, depth=2):
        """Its plain fields, and two of the others."""
        if not graphql.is_object_type(type := graphql.get_named_type(type)):
            return ""
        deep = [name for name, each in type.fields.items() if each.args or not is_plain(each)]
        chosen = self.inputs.random.sample(deep, min(2, len(deep))) if depth else []
        calls = (
            self.call(name, type.fields[name], self.selection(type.fields[name].type, depth - 1)) for name in chosen
        )
        return " { " + " ".join(["__typename", *(name for name in type.fields if name not in deep), *calls]) + " }"

    def text(self, type, name, space, dry):
        field, root = type.fields[name], walker.SCHEMA.query_type.fields["space"]
        aimed = {"name": space} if field is root else {"space": space} if "space" in field.args else {}
        if aimed and self.inputs.random.random() < 0.05:
            aimed = dict.fromkeys(aimed, self.inputs.random.choice(nasty.TEXTS))
        aimed |= {"dryRun": dry} if "dryRun" in field.args else {}
        body = self.call(name, field, self.selection(field.type), **aimed)
        if type is SPACE:
            past = {} if self.inputs.random.random() < 0.2 else {"knownAt": None, "revision": None}
            body = self.call("space", root, f" {{ {body} }}", name=space, **past)
        declared = f"({', '.join(self.declared)})" if self.declared else ""
        return f"{'mutation' if type is walker.SCHEMA.mutation_type else 'query'}{declared} {{ {body} }}"


def is_plain(field):
    return graphql.is_leaf_type(graphql.get_named_type(field.type))


def populate(database):
    memory = Memory(database)
    memory.world = walker.populate(memory, "fuzz")
    return memory


@pytest.fixture(scope="module")
def populated(database):
    return populate(database)


def ask(memory, type, name, seed, dry):
    # Keys are store-wide, so a caller that may make one would lock the other tests out. These two only read.
    caller = memory if name in ("cypher", "auditLog") else memory.acting_as("fuzzer", "ADMIN")
    request = Request(nasty.Inputs(memory.world, random.Random(f"{name} {seed}")))
    query = request.text(type, name, memory.space, dry)
    answer = caller.send(query, request.variables)
    assert walker.codes(answer).isdisjoint({"INTERNAL", "UNAVAILABLE"}), (query, ascii(request.variables)[:2000])
    json.dumps(answer, allow_nan=False)


@pytest.mark.parametrize(("type", "name"), FIELDS, ids=[f"{type.name}.{name}" for type, name in FIELDS])
@settings(max_examples=settings().max_examples // 10)
@given(seed=SEEDS)
def test_a_field(populated, type, name, seed):
    """Mutations are dry runs, which leave the next request something to find."""
    ask(populated, type, name, seed, dry=True)


@pytest.mark.parametrize("seed", range(settings().max_examples // 100))
def test_what_is_stored_can_be_read_and_verifies(database, seed):
    memory, choose = populate(database), random.Random(seed)
    before = memory.revision
    writes = [each for each in FIELDS if each[0] is walker.SCHEMA.mutation_type and each[1] != "dropSpace"]
    writes += [(walker.SCHEMA.mutation_type, "record")] * 30
    for step, (type, name) in enumerate([*choose.sample(writes, len(writes)), *(e for e in FIELDS if e[0] is SPACE)]):
        ask(memory, type, name, f"{seed} {step}", dry=False)
    assert memory.revision > before and not memory.verify()


BODY = b"""{"query": "query q($n: Int = 1, $t: Time) { space(name: \\"demo\\", knownAt: $t) { ...f } }
 fragment f on Space { claims(first: $n, where: {infer: false, subject: null}) @skip(if: false) { totalCount } }",
 "variables": {"n": 2, "t": null}, "operationName": "q", "extensions": {}}""".replace(b"\n", b"")
PIECES = [
    *(each.encode(errors="surrogatepass") for each in nasty.TEXTS),
    *(bytes([each]) for each in b'"\\{}[]()$@!:,#'),
    *(b"\\ud83d", b"\\\\ud83d", b"\\u0000", b"\xff\xfe", b"[" * 3000, b"@defer", b"@include(if: $n)", b"... on Int"),
]
HEADERS = (
    "Accept Authorization Content-Type Content-Length Content-Encoding Transfer-Encoding Host Origin Range".split()
)
HEADERS += "If-Modified-Since If-None-Match If-Range Expect Upgrade Connection Cookie".split()
VALUES = [*PIECES[: len(nasty.TEXTS)], b"\xff", b"chunked", b"Bearer \xe9", b"Bearer", b"bytes=9-1", b"bytes=0-,-1"]
VALUES += [b"text/html", b"application/gzip", b"localhost:x", b"localhost:99999", b"[::1", b"websocket", b"0" * 5000]
PATHS = [b"/graphql", b"/graphql/", b"/healthz", b"/metrics", b"/restore", b"/static/graphiql.js", b"/static/", b"/"]


def raw(served, method, target, headers, body):
    """The status and body; or None if the server hung up, as it does once a request turns out to be cut short."""
    usual = {"Host": b"127.0.0.1", "Content-Type": b"application/json", "Content-Length": b"%d" % len(body)}
    head = b"".join(b"%b: %b\r\n" % (name.encode(), value) for name, value in (usual | headers).items())
    with socket.create_connection(("127.0.0.1", served.port), timeout=60) as line, suppress(ConnectionError):
        line.sendall(b"%b %b HTTP/1.1\r\n%b\r\n%b" % (method.encode(), target, head, body))
        if headers.keys() & {"Content-Length", "Transfer-Encoding"}:
            with suppress(OSError):
                line.shutdown(socket.SHUT_WR)  # else the server rightly waits for the rest
        with http.client.HTTPResponse(line, method=method) as response:
            response.begin()
            return response.status, response.read()
    return None


def assert_answered(status, body):
    assert status < 500 and b'"INTERNAL"' not in body, body[:1000]


@settings(max_examples=3 * settings().max_examples)
@given(nasty.damaged(BODY, PIECES) | nasty.json_values.map(lambda each: json.dumps(each).encode()))
def test_a_body(served, body):
    status, answer = raw(served, "POST", b"/graphql", {}, body)
    assert_answered(status, answer)
    assert json.loads(answer).keys() & {"data", "errors"}


@settings(max_examples=3 * settings().max_examples)
@given(
    st.sampled_from(["GET", "POST", "HEAD", "OPTIONS", "PUT"]),
    st.sampled_from(PATHS),
    st.dictionaries(st.sampled_from(HEADERS), st.sampled_from(VALUES), min_size=1, max_size=2),
)
def test_headers(served, method, path, headers):
    if answer := raw(served, method, path, headers, BODY):
        assert_answered(*answer)


@settings(max_examples=2 * settings().max_examples)
@given(
    st.sampled_from(
        [b"/", b"/static/", b"/backup?space=", b"/graphql?query=", b"/graphql?query={__typename}&variables="]
    ),
    st.sampled_from(PIECES) | st.binary(max_size=5),
    st.booleans(),
)
def test_a_target(served, start, rest, escaped):
    if answer := raw(served, "GET", start + (quote(rest).encode() if escaped else rest), {}, b""):
        assert_answered(*answer)


def test_the_undamaged_body_is_answered(served):
    assert "data" in json.loads(raw(served, "POST", b"/graphql", {}, BODY)[1])
