"""How `doxa mcp` finds or starts its Doxa, and what it says when it cannot."""

import asyncio
import socket

import pytest
from mcp import Client

from doxa.core.errors import DoxaError
from doxa.home.server_discovery import idle_seconds, reach
from doxa.mcp.tools import TOOLS
from doxa.store.ownership import Owner, Ownership
from tests.support.agents import call, stdio
from tests.support.memory import refused


def test_the_handshake_needs_no_doxa_and_a_call_says_what_is_wrong(tmp_path):
    async def run(url):
        async with Client(stdio({"DOXA_URL": url, "DOXA_HOME": str(tmp_path)})) as client:
            assert len((await client.list_tools()).tools) == len(TOOLS)
            silent.close()
            with refused("UNAVAILABLE", "Check that it runs"):
                await call(client, "recall", query="anything")

    with socket.create_server(("127.0.0.1", 0)) as silent:
        asyncio.run(run(f"http://127.0.0.1:{silent.getsockname()[1]}"))


def test_a_call_during_a_slow_start_says_so(tmp_path, monkeypatch):
    monkeypatch.setenv("DOXA_CACHE", str(tmp_path / "empty"))
    ownership = Ownership(tmp_path)
    assert ownership.take(0)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        for saying in ("starting, stopping or being compacted", "downloading Neo4j"):
            with pytest.raises(DoxaError, match=saying), reach(tmp_path, print, linger=True, patience=0):
                pass
            ownership.announce(Owner(f"http://127.0.0.1:{closed.getsockname()[1]}", 0, True))
    ownership.release()


def test_one_process_holds_several_leases_and_a_killed_one_holds_none(tmp_path):
    ownership = Ownership(tmp_path)
    (stale := ownership.folder / f"command-{2**22 + 1}-0.lock").touch()
    with ownership.lease():
        with Ownership(tmp_path).lease():
            assert ownership.leased()
        assert ownership.leased()
    assert not ownership.leased() and not stale.exists()


@pytest.mark.parametrize("minutes", ["0", "-1", "soon", "nan", "inf"])
def test_the_idle_time_is_checked(monkeypatch, minutes):
    monkeypatch.setenv("DOXA_IDLE_MINUTES", minutes)
    with pytest.raises(DoxaError, match="above 0"):
        idle_seconds()
