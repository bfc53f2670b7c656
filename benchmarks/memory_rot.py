"""MemoryRotBench, with its claims as structured input, and from its text alone."""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from benchmarks.harness import Doxa, Results, data_folder, running_doxa

Json = dict[str, Any]

STATING = ("assert", "confirm", "supersede", "coexists", "contest", "correction")
AXIOMS = {"one": "a owl:FunctionalProperty", "immutable": "doxa:timeless true", "ephemeral": 'doxa:expiresAfter "P14D"'}
PREFIXES = "@prefix owl: <http://www.w3.org/2002/07/owl#> . @prefix doxa: <urn:doxa:> . @prefix : <urn:example:> .\n"

CLAIM = "id status subject { name } object { name } value evidence { observation { key } }"
PUT = 'mutation($s: String!, $t: String!) { putOntology(space: $s, name: "scenario", turtle: $t) { revision } }'
RECORD = """mutation($s: String!, $o: ObservationInput!, $x: Boolean!) {
    record(space: $s, observations: [$o], extract: $x) { revision } }"""
RETRACT = "mutation($s: String!, $c: ID!) { retract(space: $s, claim: $c) { revision } }"
CLAIMS = f"""query($s: String!, $where: ClaimFilter, $when: When) {{
    space(name: $s) {{ claims(where: $where, when: $when) {{ nodes {{ {CLAIM} }} }} }} }}"""
RECALL = f"""query($s: String!, $q: String!, $at: Time!) {{ space(name: $s) {{ recall(query: $q, askedAt: $at) {{
    period {{ from }} answer {{ verdict facts {{ {CLAIM} }} conflicts {{ {CLAIM} }} }} }} }} }}"""


class Scenario:
    """Of a claim, only its triple, cardinality and stability go in. Its period and lifecycle are Doxa's to find."""

    def __init__(self, doxa: Doxa, space: str, given: Json, structured: bool) -> None:
        self.doxa, self.space, self.given, self.structured = doxa, space, given, structured
        self.names = {each["entity_id"]: each["canonical_name"] for each in given["entities"]}
        self.claims = {each["claim_id"]: each for each in given["claims"]}

    def run(self) -> Iterator[tuple[bool, bool]]:
        """For each query: whether the claims are right, and whether `recall` answers the question rightly."""
        if self.structured:
            lines = {
                f":{claim['predicate']} {AXIOMS.get(trait, 'a owl:ObjectProperty')} ."
                for claim in self.claims.values()
                for trait in (claim["cardinality"], claim["stability"])
            }
            self.doxa.ask(PUT, s=self.space, t=PREFIXES + "\n".join(sorted(lines)))
        for event in self.given["events"]:
            self.observe(event)
            for query in self.given["queries"]:
                if query["after_event"] == event["event_id"]:
                    yield self.judge(query, event["at"])

    def observe(self, event: Json) -> None:
        """A person is one source, and each file is one of its own."""
        spoken = event["actor"] == "user"
        stated = [each for each in event["expected_outcomes"] if self.structured and each["action"] in STATING]
        claims = [self.triple(self.claims[each["claim_id"]]) for each in stated]
        for outcome, claim in zip(stated, claims, strict=True):
            if event["effective_at"] != event["at"]:
                claim["validFrom"] = event["effective_at"]
            if outcome["action"] == "correction":
                for mistake in self.read({"at": event["at"]}, subject=claim["subject"], predicate=claim["predicate"]):
                    self.doxa.ask(RETRACT, s=self.space, c=mistake["id"])
        person = self.names.get(self.given["bank_id"].replace("user:", "person:"))
        observation = {
            "text": event["content"],
            "key": event["event_id"],
            "observedAt": event["at"],
            "source": "user" if spoken else f"{event['source_type']} {event['event_id']}",
            "speaker": (person if self.given["bank_id"].startswith("user:") else "user") if spoken else event["actor"],
            "claims": claims,
        }
        self.doxa.ask(RECORD, s=self.space, o=observation, x=not self.structured)

    def triple(self, claim: Json) -> Json:
        kind, value = claim["object"]["kind"], claim["object"]["value"]
        target = {"object": self.names[value]} if kind == "entity" else {"value": value}
        return {"subject": self.names[claim["subject"]], "predicate": claim["predicate"], **target}

    def read(self, when: Json, **where: str) -> list[Json]:
        return self.doxa.ask(CLAIMS, s=self.space, where=where, when=when)["claims"]["nodes"]

    def judge(self, query: Json, now: str) -> tuple[bool, bool]:
        recalled = self.doxa.ask(RECALL, s=self.space, q=query["question"], at=now)["recall"]
        held = self.read({"at": (recalled["period"] or {}).get("from") or now})
        given = recalled["answer"]
        answer = list({each["id"]: each for each in given["facts"] + given["conflicts"] if given["verdict"]}.values())
        learnt = all(self.among(self.read({"anytime": True}), id) for id in query["forbidden_current_claim_ids"])
        if query["outcome"]["type"] == "abstain":  # knowing nothing is no way to pass
            return learnt and self.fits(query, held), learnt and not answer
        return self.fits(query, held), self.fits(query, answer)

    def fits(self, query: Json, claims: list[Json]) -> bool:
        required = [self.among(claims, id) for id in query["required_claim_ids"]]
        found = [claim for each in required for claim in each]
        events = {each["observation"]["key"] for claim in found for each in claim["evidence"]}
        return (
            all(required)
            and (not self.structured or len(found) == len(required))
            and all((each["status"] == "DISPUTED") == (query["outcome"]["type"] == "contested") for each in found)
            and events >= set(query["required_evidence_event_ids"])
            and not any(self.among(claims, id) for id in query["forbidden_current_claim_ids"])
        )

    def among(self, claims: list[Json], id: str) -> list[Json]:
        """By subject and object, since extraction has its own names for predicates."""
        wanted = self.triple(self.claims[id])
        return [
            each
            for each in claims
            if each["subject"]["name"] == wanted["subject"]
            and str(each["object"]["name"] if each["object"] else each["value"]).casefold()
            == str(wanted.get("object", wanted.get("value"))).casefold()
        ]


def measure(doxa: Doxa, data: Path, results: Results, prefix: str = "") -> None:
    scenarios = [json.loads(each.read_text(encoding="utf-8")) for each in sorted(data.glob("memoryrotbench/*.json"))]
    for structured, way in ((True, "structured"), (False, "from text")):
        verdicts = {
            each["scenario_id"]: list(Scenario(doxa, f"{prefix}{each['scenario_id']} {way}", each, structured).run())
            for each in scenarios
        }
        for column, judged in enumerate(("claims", "recall's answer")):
            failed = [name for name, own in verdicts.items() if not all(each[column] for each in own)]
            queries = [each[column] for own in verdicts.values() for each in own]
            figure = (
                f"{len(verdicts) - len(failed)} of {len(verdicts)} scenarios, {sum(queries)} of {len(queries)} queries"
            )
            results.check(f"{way}, by {judged}", "; ".join((figure, *failed)), not (structured and failed))


if __name__ == "__main__":
    folder, outcome = data_folder(__doc__), Results()
    with running_doxa() as server:
        server.wait_until_embedded()
        measure(server, folder, outcome)
    sys.exit(outcome.missed)
