"""What the hash chain, keys and screening add to a write: two servers on one Neo4j take turns, one without them."""

import argparse
import os
import sys
from collections.abc import Callable
from itertools import count

from benchmarks.harness import Doxa, Results, running_doxa
from benchmarks.speed import TOWNS, WRITE, chance, medians, moments, rows_for

OBSERVE = "mutation($s: String!, $o: ObservationInput!) { record(space: $s, observations: [$o]) { revision } }"
IMPORT = """mutation($s: String!, $rows: JSON!) {
  importClaims(space: $s, name: "people", fingerprint: "f", rows: $rows, last: true) { added } }"""
KEY = 'mutation { createKey(name: "bench", scope: WRITE, spaces: ["guarded"], requestsPerMinute: 1000000) { secret } }'
TURN = (
    "We finally moved last month, and I have to say that the new place is much quieter than the old flat. The commute "
    "takes about 25 minutes by tram, so I always leave before eight. Could you remind me to send the meter readings "
    "to the landlord on Friday? I also need a new key for the bike shed, and the password reset for the tenants' "
    "portal never arrived. "
) * 3
PEOPLE, BATCH = 1000, 200


def writes(doxa: Doxa, space: str) -> dict[str, Callable[[], object]]:
    batches = count()

    def load() -> None:
        start = next(batches) * BATCH
        rows = rows_for(range(start, start + BATCH))
        doxa.ask(
            IMPORT,
            s=space,
            rows=[dict(zip(("subject", "predicate", "object", "validFrom"), row, strict=True)) for row in rows],
        )

    def claim() -> dict[str, object]:
        ends = {"subject": f"Person {chance.randrange(PEOPLE)}", "object": f"Town {chance.randrange(TOWNS)}"}
        return ends | {"predicate": "livesIn", "validFrom": next(moments).isoformat()}

    for _ in range(PEOPLE // BATCH):
        load()
    return {
        "a superseding write": lambda: doxa.ask(WRITE, s=space, c=claim()),
        "an observation of 1,000 characters with a claim": lambda: doxa.ask(
            OBSERVE, s=space, o={"text": f"{TURN}{next(moments)}", "claims": [claim()]}
        ),
        "2,000 rows of an import": load,
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=600)
    rounds, results = parser.parse_args().rounds, Results()
    os.environ["DOXA_EMBEDDING_MODEL"] = "none"
    with running_doxa() as doxa, running_doxa(module="benchmarks.unguarded", neo4j=doxa.neo4j()) as bare:
        doxa.key = doxa.ask(KEY)["secret"]
        guarded, unguarded = writes(doxa, "guarded"), writes(bare, "bare")
        for name in guarded:
            own, raw = medians([guarded[name], unguarded[name]], max(3, rounds // 50) if "import" in name else rounds)
            results.check(name, f"{own:.2f} / {raw:.2f} ms = {own / raw:.3f}x", own <= 1.15 * raw)
    sys.exit(bool(results.missed))


if __name__ == "__main__":
    main()
