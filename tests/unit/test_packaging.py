"""pyproject.toml declares every library that is imported, and the two packages agree."""

import ast
import sys
import tomllib
from importlib.metadata import packages_distributions

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

import doxa
from tests.support.paths import ROOT, SOURCES

WITH_FRAMEWORKS = ("adapters/[a-z]*.py", "examples/with_*.py", "clients/python/tests/*.py")
"""tests/e2e/client/test_frameworks.py runs these with only the client's extras installed."""


def imported_by(file):
    """The top-level modules, also of imports inside functions."""
    for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (each.name.partition(".")[0] for each in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield node.module.partition(".")[0]


def test_the_client_has_the_version_of_doxa_and_needs_nothing_that_doxa_lacks():
    whole, client = (
        tomllib.loads((folder / "pyproject.toml").read_text(encoding="utf-8"))["project"] for folder in SOURCES
    )
    assert (client["version"], client["requires-python"]) == (doxa.__version__, whole["requires-python"])
    assert {Requirement(each).name for each in client["dependencies"]} <= {
        Requirement(each).name for each in whole["dependencies"]
    }


def test_every_library_that_is_imported_is_declared():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    for_users, libraries_of = project["dependencies"], packages_distributions()
    for_developers = for_users + project["optional-dependencies"]["dev"]
    allowed = {"doxa": for_users, "examples": for_users}
    allowed |= dict.fromkeys(("tests", "benchmarks", "scripts", "training"), for_developers)
    client = tomllib.loads((ROOT / "clients/python/pyproject.toml").read_text(encoding="utf-8"))["project"]
    allowed["clients/python"] = client["dependencies"]
    undeclared = set()
    for folder, requirements in allowed.items():
        declared = {canonicalize_name(Requirement(each).name) for each in requirements}
        files = (file for file in (ROOT / folder).rglob("*.py") if not any(map(file.match, WITH_FRAMEWORKS)))
        modules = {module for file in files for module in imported_by(file)}
        for module in modules - sys.stdlib_module_names - allowed.keys() - {"doxa_client"}:
            if not declared.intersection(map(canonicalize_name, libraries_of.get(module, ()))):
                undeclared.add((folder, module))
    assert undeclared == {("benchmarks", "graphiti_core")}  # which is installed in an environment of its own
