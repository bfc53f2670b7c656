"""A recall that nobody asked for, while the model loads. Neo4j takes seconds to plan its statements the first time."""

import threading
from contextlib import suppress
from typing import Any

from doxa.core.errors import DoxaError
from doxa.resolvers.api import GraphQLRequest, execute
from doxa.service import Service

_MODEL_SECONDS = 300
_SPACE = "{ spaces(first: 1) { name } }"
_CLAIM = "query($s: String!) { space(name: $s) { claims(first: 1) { nodes { subject { name } predicate } } } }"
_RECALL = """query($s: String!, $q: String!) { space(name: $s) { recall(query: $q, trace: false) {
  answer { text } hits { summary claim { strength evidence { source } } observation { source } } } } }"""


def warm_up(service: Service) -> None:
    if service.embedder.configured:
        threading.Thread(target=_recall, args=(service,), name="doxa-warm", daemon=True).start()


def _recall(service: Service) -> None:
    with suppress(DoxaError):  # Doxa has stopped meanwhile
        _recall_twice(service)


def _field(service: Service, request: GraphQLRequest, name: str) -> Any:
    """None if the request fails."""
    data = execute(service, request).get("data")
    return data[name] if data else None


def _recall_twice(service: Service) -> None:
    for space in _field(service, GraphQLRequest(_SPACE), "spaces") or []:
        found = _field(service, GraphQLRequest(_CLAIM, {"s": space["name"]}), "space")
        claims = found["claims"]["nodes"] if found else []
        question = " ".join(f"{each['subject']['name']} {each['predicate']}" for each in claims) or "news"
        request = GraphQLRequest(_RECALL, {"s": space["name"], "q": question})
        execute(service, request)
        service.embedder.wait_for_model(_MODEL_SECONDS)
        execute(service, request)
