"""Subscribers, over either transport."""

import json
import socket
from contextlib import contextmanager

import httpx
from websockets.sync.client import connect

from doxa.server import serve
from doxa.server.app import create_app
from doxa.server.authentication import Authentication
from doxa.server.endpoint import Endpoint
from doxa.store.database import Database
from tests.support.memory import literal, without_models

PROTOCOL = "graphql-transport-ws"
OPTIONS = {}


def commits(space, select="revision", **arguments):
    return f"subscription {{ commits({literal({'space': space, **arguments})[1:-1]}) {{ {select} }} }}"


class Socket:
    def __init__(self, url, payload=None, init=True, **options):
        options = {"subprotocols": [PROTOCOL], "proxy": None, "close_timeout": 0.1} | OPTIONS | options
        self.socket = connect(url.replace("http", "ws", 1) + "/graphql", **options).__enter__()
        if init:
            self.send(type="connection_init", payload=payload)
            assert self.take() == {"type": "connection_ack"}

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.socket.close()

    def send(self, **message):
        self.socket.send(json.dumps(message))

    def take(self):
        return json.loads(self.socket.recv(60))

    def subscribe(self, query, id="1"):
        self.send(type="subscribe", id=id, payload={"query": query})

    def settle(self):
        """Gives what came before the pong."""
        self.send(type="ping")
        return list(iter(self.take, {"type": "pong"}))


@contextmanager
def over_websocket(url, query, key=None):
    """Gives the answers, of which the last may have only errors."""

    def answers(early):
        while (message := early.pop(0) if early else socket.take())["type"] == "next":
            yield message["payload"]
        if message["type"] == "error":
            yield {"errors": message["payload"]}

    with Socket(url, key and {"Authorization": f"Bearer {key}"}) as socket:
        socket.subscribe(query)
        yield answers(socket.settle())


@contextmanager
def over_events(url, query, key=None, **headers):
    headers = {"Accept": "text/event-stream", **headers} | ({"Authorization": f"Bearer {key}"} if key else {})
    with httpx.stream(
        "POST", f"{url}/graphql", json={"query": query}, headers=headers, timeout=60, trust_env=False
    ) as r:
        assert r.headers["content-type"].startswith("text/event-stream")
        yield (json.loads(line[5:]) for line in r.iter_lines() if line.startswith("data: "))


TRANSPORTS = [over_websocket, over_events]


def revisions(answers, count):
    return [next(answers)["data"]["commits"]["revision"] for _ in range(count)]


def ending(answers):
    """The revisions that still come, then the code of the error and where to resume."""
    *told, last = answers
    (error,) = last["errors"]
    return [each["data"]["commits"]["revision"] for each in told], error["extensions"]


@contextmanager
def serving(database, home):
    """In this process, so that its limits can be lowered. It hears of `memory`'s writes as of another server's."""
    endpoint = Endpoint()
    with Database(database.address) as own, socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
        endpoint.service, endpoint.url = without_models(own), f"http://127.0.0.1:{listener.getsockname()[1]}"
        with serve._serving_http(
            Authentication(create_app(endpoint, home), endpoint, "owner", True), listener, endpoint
        ):
            yield endpoint
