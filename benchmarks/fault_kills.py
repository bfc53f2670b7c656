"""`kill -9` of Doxa and of Neo4j, at seeded moments, while four clients write."""

import os
import random
import time
from collections import Counter
from pathlib import Path

from benchmarks.fault_server import Server, java_under, wait_for
from benchmarks.fault_writers import Writers, check_store
from benchmarks.harness import Results
from doxa.store.jars import ensure_jars, pinned_jars
from doxa.store.managed import ManagedNeo4j
from doxa.store.settings import cache_folder

# Neo4j takes far longer to start than Doxa. So most kills of Doxa leave it running, held by this script.
_MANAGED_SHARE = 0.3
_MANAGED_VICTIMS = ("Neo4j", "both", "Neo4j", "Doxa with its Neo4j", "Neo4j")


def run_kills(folder: Path, kills: int, seed: int, results: Results) -> None:
    managed, moments, done = round(kills * _MANAGED_SHARE), random.Random(seed), Counter[str]()
    with Server(folder / "killed", folder / "doxa.log") as server:
        with Writers(server, seed) as writers:

            def kill(victim: str, settings: dict[str, str]) -> None:
                writers.wait_for_writes()
                java = java_under(os.getpid())
                time.sleep(moments.uniform(0, 1))
                if victim in ("Neo4j", "both"):
                    java.kill()
                if victim == "Neo4j":
                    wait_for("Neo4j's end", lambda: not java.is_running())
                    wait_for("Neo4j's restart", server.healthy)
                else:
                    server.kill()
                    server.start(settings)
                done[victim] += 1
                print(f"{done.total()} of {kills}: {victim}", flush=True)

            with ManagedNeo4j(server.home, ensure_jars(cache_folder(), pinned_jars())) as held:
                outside = {"DOXA_NEO4J_URI": held.address.uri, "DOXA_NEO4J_PASSWORD": held.address.password}
                server.start(outside)
                for _ in range(kills - managed):
                    kill("Doxa", outside)
                server.stop()
            server.start({})
            for number in range(managed):
                kill(_MANAGED_VICTIMS[number % len(_MANAGED_VICTIMS)], {})
            writers.wait_for_writes()
        print("       killed: " + ", ".join(f"{victim} {times} times" for victim, times in done.items()))
        check_store(server, writers, results)
