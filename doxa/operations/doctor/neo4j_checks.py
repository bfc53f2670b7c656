"""What `doxa doctor` says of Neo4j's version, and of the two kinds of search that change from version to version."""

from collections.abc import Callable, Iterator

from neo4j.exceptions import Neo4jError

from doxa.operations.cypher_files import cypher
from doxa.operations.doctor.machine_checks import Check, State
from doxa.recall.embedding import Model, stored_models
from doxa.recall.space_statistics import lucene
from doxa.store.database import Connection
from doxa.store.migration import neo4j_version, release_month
from doxa.store.rows import Row

TESTED_VERSIONS = ("2026.01.4", "2026.08.1", "2026.10.2")
_VECTOR_FILTERS_IN_PREVIEW = (2026, 1)
_FULL_TEXT_PROCEDURE_DEPRECATED = (2026, 10)
_NO_SCOPE = "nowhere"
_USE_TESTED = f"use a tested version of Neo4j: {', '.join(TESTED_VERSIONS)}"


def neo4j_checks(connection: Connection, model: Model | None) -> Iterator[Check]:
    """Each search is tried on a passage that is already stored, so nothing is written."""
    yield version_check(neo4j_version(connection))
    yield _keywords_check(connection)
    if model:  # without one there may be no vector index, and recall uses none
        yield _vectors_check(connection, model)


def version_check(version: str) -> Check:
    """A version between two tested ones is taken to work. One that is newer than all may have lost a feature."""
    month = release_month(version)
    found = f"Doxa has {'' if version in TESTED_VERSIONS else 'not '}been tested with Neo4j {version}."
    if month == _VECTOR_FILTERS_IN_PREVIEW:
        found += " Filtered vector search is a preview feature in it."
    if month >= _FULL_TEXT_PROCEDURE_DEPRECATED:
        found += " It deprecates db.index.fulltext.queryNodes, which recall uses."
    if month > release_month(TESTED_VERSIONS[-1]):
        return Check("version", State.DEGRADED, found, f"If another check or a request fails, {_USE_TESTED}.")
    return Check("version", State.OK, found)


def _keywords_check(connection: Connection) -> Check:
    any_model = ["", *(each.id for each in stored_models(connection))]
    samples = connection.run(cypher("sample_passage"), models=any_model, property="")
    sample: Row = next(iter(samples), {"scope": None, "word": "word"})

    def search(scope: str) -> list[Row]:
        return connection.run(cypher("try_keywords"), query=lucene([scope], [sample["word"]]))

    return _search_check("words", "Full-text search", search, sample["scope"])


def _vectors_check(connection: Connection, model: Model) -> Check:
    samples = connection.run(cypher("sample_passage"), models=[model.id], property=f"vector{model.size}")
    sample: Row = next(iter(samples), {"scope": None, "vector": [1.0] * model.size})

    def search(scope: str) -> list[Row]:
        statement = cypher("try_vectors", size=str(model.size))
        return connection.run(statement, vector=sample["vector"], model=model.id, scopes=[scope], reach=10)

    return _search_check("vectors", "Filtered vector search", search, sample["scope"])


def _search_check(name: str, feature: str, search: Callable[[str], list[Row]], own_scope: str | None) -> Check:
    """The search must find passages in the sample's own scope, and none outside the scope that it is given."""
    advice = f"Restart Doxa, which makes a missing index again. If that does not help, {_USE_TESTED}."
    try:
        if search(_NO_SCOPE) or (own_scope and [row["scope"] for row in search(own_scope)] != [own_scope]):
            return Check(name, State.FAILED, f"{feature} gives a wrong result for a stored passage.", advice)
    except Neo4jError as error:
        return Check(name, State.FAILED, f"{feature} is refused by Neo4j ({error.code}).", advice)
    if not own_scope:
        return Check(name, State.OK, f"{feature} is accepted by Neo4j. Nothing is stored yet to try it on.")
    return Check(name, State.OK, f"{feature} works on a stored passage.")
