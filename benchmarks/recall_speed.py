"""Recall through HTTP against one raw vector query and one raw keyword query, in the same run. The data is made up."""

import argparse
import csv
import sys
from pathlib import Path

from benchmarks.floor import Floor
from benchmarks.harness import Results, running_doxa
from benchmarks.speed import chance, medians, rows_for
from doxa.models.runner import ModelNames, Runner
from doxa.queries.views import scope_of

SPACE = "speed"
RECALL = """query($s: String!, $q: String!) { space(name: $s) {
  recall(query: $q) { degradedReason hits { score summary claim { subject { name } predicate validUntil } } } } }"""
_HOLDS = """
MATCH (p)-[:INDEXES]->(claim)
MATCH (s)-[c:CLAIM {space: $space, id: claim.id, revision: claim.revision}]->(o)
WHERE c.believed AND c.validFrom <= datetime() < c.validUntil
RETURN s.name, c.predicate, o.name, score ORDER BY score DESC LIMIT 10"""
VECTORS = f"""CYPHER 25 MATCH (p:Passage)
SEARCH p IN (VECTOR INDEX passage_vector384 FOR $vector WHERE p.space = $space LIMIT 120) SCORE AS score{_HOLDS}"""
KEYWORDS = f"CALL db.index.fulltext.queryNodes('passage_words', $words, {{limit: 120}}) YIELD node AS p, score{_HOLDS}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--claims", type=int, default=100_000)
    parser.add_argument("--rounds", type=int, default=200)
    parser.add_argument("--home", type=Path, help="keep the store here, so that a second run embeds nothing")
    arguments, results = parser.parse_args(), Results()
    people, runner, model = arguments.claims // 10, Runner(), ModelNames.from_environment().embedding or ""
    with running_doxa(arguments.home) as doxa, (floor := Floor(doxa.neo4j())).driver, floor.driver.session() as session:
        path = doxa.home / "people.csv"
        with path.open("w", newline="") as file:
            csv.writer(file).writerows([("subject", "predicate", "object", "valid_from"), *rows_for(range(people))])
        doxa.import_file(path, SPACE)
        doxa.wait_until_embedded()
        right, vector = [], []

        def recall() -> None:
            name = f"Person {chance.randrange(people)}"
            found = doxa.ask(RECALL, s=SPACE, q=f"Where does {name} live?")["recall"]
            if found["degradedReason"]:
                raise RuntimeError(found["degradedReason"])
            right.append(
                found["hits"][0]["claim"] == {"subject": {"name": name}, "predicate": "livesIn", "validUntil": None}
            )

        def embed() -> None:
            vector[:] = runner.embed(model, [f"Where does Person {chance.randrange(people)} live?"], question=True)[0]

        def raw() -> None:
            words = f"+scope:{scope_of(SPACE, True)} +words:(person {chance.randrange(people)} live)"
            for statement, given in ((VECTORS, {"vector": vector}), (KEYWORDS, {"words": words})):
                if not list(session.run(statement, given, space=SPACE)):
                    raise RuntimeError("The floor found nothing.")

        whole, embedding, floors = medians([recall, embed, raw], arguments.rounds)
        runner.close()
        figure = f"({whole:.1f} - {embedding:.1f} to embed) / {floors:.1f} ms = {(whole - embedding) / floors:.2f}x"
        results.check("recall, against the floor", figure, whole - embedding <= 2.5 * floors)
        results.check("the current home first", f"{sum(right)} of {len(right)}", sum(right) >= 0.95 * len(right))
    sys.exit(bool(results.missed))


if __name__ == "__main__":
    main()
