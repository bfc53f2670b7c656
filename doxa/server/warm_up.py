"""A recall that nobody asked for, while the model loads. Neo4j takes seconds to plan its statements the first time."""

import threading
from contextlib import suppress

from doxa.core.errors import DoxaError
from doxa.recall.engine import Engine
from doxa.resolvers.api import GraphQLRequest, execute

_MODEL_SECONDS = 300
_SPACE = "{ spaces(first: 1) { name } }"
_CLAIM = "query($s: String!) { space(name: $s) { claims(first: 1) { nodes { subject { name } predicate } } } }"
_RECALL = """query($s: String!, $q: String!) { space(name: $s) { recall(query: $q, trace: false) {
  answer { text } hits { summary claim { strength evidence { source } } observation { source } } } } }"""


def warm_up(engine: Engine) -> None:
    if engine.embedder.configured:
        threading.Thread(target=_recall, args=(engine,), name="doxa-warm", daemon=True).start()


def _recall(engine: Engine) -> None:
    with suppress(DoxaError):  # Doxa has stopped meanwhile
        _recall_twice(engine)


def _recall_twice(engine: Engine) -> None:
    for space in (execute(engine, GraphQLRequest(_SPACE)).get("data") or {}).get("spaces") or ():
        found = (execute(engine, GraphQLRequest(_CLAIM, {"s": space["name"]})).get("data") or {}).get("space")
        claims = found["claims"]["nodes"] if found else []
        question = " ".join(f"{each['subject']['name']} {each['predicate']}" for each in claims) or "news"
        request = GraphQLRequest(_RECALL, {"s": space["name"], "q": question})
        execute(engine, request)
        engine.embedder.wait_for_model(_MODEL_SECONDS)
        execute(engine, request)
