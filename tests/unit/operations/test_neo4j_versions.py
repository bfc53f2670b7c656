"""What `doxa doctor` and the docs say of each version of Neo4j."""

import pytest

from doxa.operations.doctor.neo4j_checks import TESTED_VERSIONS, version_check
from doxa.store.jars import pinned_jars
from tests.support.paths import ROOT


@pytest.mark.parametrize(
    ("version", "state", "said"),
    [
        ("2026.01.4", "ok", {"has been tested", "preview"}),
        ("2026.05.0", "ok", {"not been tested"}),
        ("2026.10.2", "ok", {"has been tested", "deprecates"}),
        ("2027.01.0", "degraded", {"not been tested", "deprecates"}),
        ("5.27-aura", "ok", {"not been tested"}),
    ],
)
def test_the_doctor_says_what_is_known_of_a_version(version, state, said):
    check = version_check(version)
    remarks = ("has been tested", "not been tested", "preview", "deprecates")
    assert (check.state, {each for each in remarks if each in check.found}) == (state, said)


def test_the_managed_version_is_a_tested_one_and_the_docs_list_them_all():
    page = (ROOT / "docs/reference/configuration.md").read_text(encoding="utf-8")
    assert all(f"| {version} |" in page for version in TESTED_VERSIONS)
    assert next(jar.version for jar in pinned_jars() if jar.artifact == "neo4j") in TESTED_VERSIONS
