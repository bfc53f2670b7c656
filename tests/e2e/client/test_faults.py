"""A reply that is lost on its way to the client."""

import httpx
import pytest

from tests.support.memory import Memory, said, target
from tests.support.proxy import LosingProxy

PAYMENTS = [said("Ada", "paid", value=n) for n in range(3)]
"""They are append-only, so a write that was doubled shows as six claims."""


@pytest.fixture(autouse=True)
def verified_afterwards(memory):
    memory.add("Bo", "likes", "tea", 2020)
    yield
    assert not memory.verify()


def paid(memory):
    return sorted(map(target, memory.claims(predicate="paid")))


def test_a_reply_lost_on_its_way_to_the_client(served, memory):
    with LosingProxy(served.port) as proxy, httpx.Client(trust_env=False, timeout=120) as http:
        url = f"http://127.0.0.1:{proxy.port}/graphql"
        client = Memory(None, memory.space, lambda q, v: http.post(url, json={"query": q, "variables": v}).json())
        proxy.lose_reply_to(b"POST /graphql")
        with pytest.raises(httpx.TransportError):
            client.record(*PAYMENTS, idempotencyKey="rent")
        stored = memory.read("commits", "revision recordedAt hash")[0]
        assert stored["revision"] == 2
        assert client.record(*PAYMENTS, idempotencyKey="rent", select="revision recordedAt hash") == stored
    assert (memory.revision, paid(memory)) == (2, [0, 1, 2])
