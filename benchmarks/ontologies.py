"""Published ontologies: how fast they load, whether that stalls readers, inference against owlrl, and discovery."""

import os
import random
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from owlrl import DeductiveClosure, OWLRL_Semantics
from rdflib import OWL, RDF, RDFS, BNode, Graph, Namespace

from benchmarks.harness import Doxa, Results, data_folder, running_doxa
from doxa.ontology.files import read_ontology_file
from doxa.store.ownership import Ownership

PUT = 'mutation($s: String!, $t: String!) { putOntology(space: $s, name: "o", turtle: $t) { revision } }'
READ = '{ space(name: "other") { claims(where: {subject: "Ada"}) { nodes { id } } } }'
INFER = """query($where: ClaimFilter!, $at: Time!) { space(name: "fhkb-header") {
  claims(where: $where, when: {at: $at}, first: 10000) { nodes { object { name } value } } } }"""
FAMILY = Namespace("http://www.example.com/genealogy.owl#")
INVALID, LARGEST = "owl2-primer", "schemaorg-current-https"


def loading(doxa: Doxa, folder: Path, results: Results) -> None:
    for path in sorted(each for each in folder.iterdir() if each.stem != LARGEST):
        try:
            outcome = f"revision {doxa.ask(PUT, s=path.stem, t=read_ontology_file(path))['revision']}"
        except RuntimeError as error:
            outcome = error.args[0][0]["message"]
        results.check(path.name, outcome, ": line " in outcome if path.stem == INVALID else outcome == "revision 1")


def largest(doxa: Doxa, reader: Doxa, folder: Path, results: Results) -> None:
    """Another space is read again and again while schema.org goes in."""
    text = read_ontology_file(folder / f"{LARGEST}.ttl")
    doxa.record("other", [{"subject": "Ada", "predicate": "likes", "object": "Tea"}])

    def timed(call: Callable[..., object], *arguments: object, **more: object) -> float:
        started = time.perf_counter()
        call(*arguments, **more)
        return time.perf_counter() - started

    idle = sorted(timed(reader.ask, READ) for _ in range(200))[100]
    floor, waits = timed(Graph().parse, data=text, format="turtle"), []
    with ThreadPoolExecutor(1) as pool:
        putting = pool.submit(timed, doxa.ask, PUT, s=LARGEST, t=text)
        while not putting.done():
            waits.append(timed(reader.ask, READ))
            time.sleep(0.02)
    seconds = putting.result()
    results.check("schema.org", f"{seconds:.1f} s / {floor:.1f} s = {seconds / floor:.1f}x", seconds <= 5 * floor)
    figure = f"median {1000 * sorted(waits)[len(waits) // 2]:.0f} ms, longest {1000 * max(waits):.0f} ms"
    results.check("reads meanwhile", f"{figure}; {1000 * idle:.0f} ms when idle", max(waits) < seconds / 4)


def family(doxa: Doxa, folder: Path, results: Results) -> None:
    """A made-up family of four generations, whose links start in different years. Class expressions are left out."""
    chance, facts, people = random.Random(1), [], [("m0", "f0"), ("m1", "f1")]
    for generation in range(3):
        sons, daughters = ([f"{sex}{generation}{n}" for n in range(2)] for sex in "mf")
        for n, (father, mother) in enumerate(people):
            facts += [(f"wed {father}", "hasMalePartner", father), (f"wed {father}", "hasFemalePartner", mother)]
            for child in (sons[n], daughters[n]):
                facts += [(child, "hasFather", father), (mother, "isMotherOf", child)]
            facts += [(sons[n], "isBrotherOf", daughters[n]), (daughters[n], "isSisterOf", sons[n])]
        people = list(zip(sons, reversed(daughters), strict=True))
    starts = [chance.randrange(2000, 2004) for _ in facts]
    fields = ("subject", "predicate", "object", "validFrom")
    doxa.record(
        "fhkb-header",
        [dict(zip(fields, (*fact, str(year)), strict=True)) for fact, year in zip(facts, starts, strict=True)],
    )
    names = sorted({name for fact in facts for name in fact[::2]})
    for year in (2001, 2003):
        graph = Graph().parse(folder / "fhkb-header.ttl")
        properties = set(graph.subjects(RDF.type, OWL.ObjectProperty))
        classes = {each for each in graph.subjects(RDF.type, OWL.Class) if not isinstance(each, BNode)}
        for axiom in [each for each in graph if each[1] in (RDFS.subClassOf, OWL.equivalentClass)]:
            if isinstance(axiom[2], BNode):
                graph.remove(axiom)
        for fact, start in zip(facts, starts, strict=True):
            if start <= year:
                graph.add(tuple(FAMILY[each.replace(" ", "_")] for each in fact))
        DeductiveClosure(OWLRL_Semantics).expand(graph)
        same = total = 0
        for name in names:
            for predicate in (*properties, RDF.type):
                objects = set(graph.objects(FAMILY[name.replace(" ", "_")], predicate))
                expected = {each[len(FAMILY) :] for each in (objects & classes if predicate == RDF.type else objects)}
                where = {"subject": name, "predicate": str(predicate), "infer": True}
                nodes = doxa.ask(INFER, where=where, at=str(year))["claims"]["nodes"]
                found = {(each["value"] or each["object"]["name"]).replace(" ", "_") for each in nodes}
                same, total = same + len(found & expected), total + len(found | expected)
        results.check(f"the family in {year}", f"{same:,} of {total:,} triples agree with owlrl", same == total)


def discovery(doxa: Doxa, data: Path, results: Results) -> None:
    doxa.import_file(data / "yago11k" / "facts.csv", "yago")
    query = '{ space(name: "yago") { discoveries { nodes { predicate behaviour support against confidence } } } }'
    nodes = doxa.ask(query)["discoveries"]["nodes"]
    found = {(each["predicate"], each["behaviour"]) for each in nodes}
    right = {("wasBornIn", "FUNCTIONAL"), ("isMarriedTo", "SYMMETRIC")} <= found
    figure = "; ".join(" ".join(map(str, each.values())) for each in nodes)
    results.check("discovery on YAGO11k", figure, right and ("hasWonPrize", "FUNCTIONAL") not in found)


def main() -> None:
    folder, results = data_folder(__doc__) / "ontologies", Results()
    os.environ["DOXA_EMBEDDING_MODEL"] = "none"
    with running_doxa() as doxa:
        loading(doxa, folder, results)
        largest(doxa, Doxa(doxa.home, Ownership(doxa.home).owner().url), folder, results)
        family(doxa, folder, results)
        discovery(doxa, folder.parent, results)
    sys.exit(bool(results.missed))


if __name__ == "__main__":
    main()
