"""Doxa as it is installed, away from this checkout. It borrows this environment's libraries, but not its Doxa."""

import ast
import json
import os
import shutil
import subprocess
import sys
import tomllib
from importlib.metadata import packages_distributions

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.support.paths import ROOT


def run(*command, **options):
    return subprocess.run(list(map(str, command)), check=True, capture_output=True, text=True, **options).stdout


def imported_by(file):
    """The top-level modules, also of imports inside functions."""
    for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (each.name.partition(".")[0] for each in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield node.module.partition(".")[0]


def test_every_library_that_is_imported_is_declared():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    for_users, libraries_of = project["dependencies"], packages_distributions()
    for_developers = for_users + project["optional-dependencies"]["dev"]
    allowed = {"doxa": for_users, "examples": for_users}
    allowed |= dict.fromkeys(("tests", "benchmarks", "scripts"), for_developers)
    undeclared = set()
    for folder, requirements in allowed.items():
        declared = {canonicalize_name(Requirement(each).name) for each in requirements}
        modules = {module for file in (ROOT / folder).rglob("*.py") for module in imported_by(file)}
        for module in modules - sys.stdlib_module_names - allowed.keys():
            if not declared.intersection(map(canonicalize_name, libraries_of.get(module, ()))):
                undeclared.add((folder, module))
    assert undeclared == {("benchmarks", "graphiti_core")}  # which is installed in an environment of its own


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """A git repository of the working tree, so that this tests what is here and not the last commit."""
    folder = tmp_path_factory.mktemp("repository")
    for name in (".gitignore", "LICENSE", "README.md", "pyproject.toml"):
        shutil.copy(ROOT / name, folder)
    shutil.copytree(ROOT / "doxa", folder / "doxa")
    for command in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "--no-verify", "-m", "All"]):
        run("git", "-c", "user.name=Test", "-c", "user.email=test@example.org", *command, cwd=folder)
    return folder


@pytest.mark.parametrize("way", ["wheel", "git"])
def test_an_installed_doxa_has_every_file_and_does_the_main_job(repository, outside, memory, tmp_path, way):
    pip, site = [sys.executable, "-m", "pip"], tmp_path / "site"
    source = f"git+{repository.as_uri()}"
    if way == "wheel":
        run(*pip, "wheel", "--no-deps", "--no-build-isolation", "--wheel-dir", tmp_path, repository)
        (source,) = tmp_path.glob("*.whl")
    run(*pip, "install", "--no-deps", "--no-build-isolation", "--target", site, source)

    def files(root):
        return {path.relative_to(root) for path in root.glob("doxa/**/*.*") if "__pycache__" not in path.parts}

    assert files(site) == files(ROOT)
    options = {
        "env": os.environ | outside | {"PYTHONPATH": str(site), "DOXA_HOME": str(tmp_path / "home")},
        "cwd": tmp_path,
    }
    assert str(site) in run(sys.executable, "-c", "import doxa; print(doxa.__file__)", **options)
    (tmp_path / "facts.csv").write_text(
        "subject,predicate,object,valid_from\nAda,livesIn,Oslo,2020\nAda,livesIn,Rome,2023\n"
    )
    run(site / "bin" / "doxa", "import", "facts.csv", "--space", memory.space, **options)
    table = json.loads(
        run(site / "bin" / "doxa", "cypher", "--named", "beliefs", "--space", memory.space, "--json", **options)
    )
    assert [row[:3] for row in table["rows"]] == [["Ada", "livesIn", "Rome"]]
