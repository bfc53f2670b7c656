"""No HTTP request gets INTERNAL or a 500, or hangs."""

import http.client
import json
import socket
from contextlib import suppress
from urllib.parse import quote

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support import nasty

pytestmark = pytest.mark.usefixtures("watchdog")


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
