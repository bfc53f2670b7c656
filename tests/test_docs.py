"""The docs name everything that users can meet, and their examples run."""

import re
from pathlib import Path

import pytest

from doxa.cli.main import doxa
from doxa.core import limits
from doxa.core.errors import Code
from doxa.ontology.compiler import compile_ontology
from doxa.resolvers.api import sdl
from tests.memory import Memory

ROOT = Path(__file__).parents[1]
PAGES = {path.name: path.read_text(encoding="utf-8") for path in [ROOT / "README.md", *ROOT.glob("docs/*.md")]}
SOURCE = "".join(path.read_text(encoding="utf-8") for path in ROOT.glob("doxa/**/*.py"))


def examples(language):
    return [
        pytest.param(text, id=f"{name} {number}")
        for name, page in sorted(PAGES.items())
        for number, text in enumerate(re.findall(rf"```{language}\n(.*?)```", page, re.DOTALL), 1)
    ]


def empty_parts(value, path=""):
    if isinstance(value, dict):
        return [each for key, part in value.items() if key != "warnings" for each in empty_parts(part, f"{path}.{key}")]
    return [path] if value == [] else []


def test_the_committed_sdl_is_current():
    assert (ROOT / "doxa/schema/schema.graphql").read_text(encoding="utf-8") == sdl()


@pytest.mark.parametrize("query", examples("graphql"))
def test_graphql_examples_answer(served, query):
    answer = served.send(query)
    assert "errors" not in answer and not empty_parts(answer["data"])


@pytest.mark.parametrize("statement", examples("cypher"))
def test_cypher_examples_answer(served, statement):
    assert Memory(None, "demo", served.send).cypher(statement)


@pytest.mark.parametrize("text", examples("csv"))
def test_csv_examples_import(served, memory, tmp_path, text):
    (tmp_path / "example.csv").write_text(text)
    assert served.doxa("import", tmp_path / "example.csv", "--space", memory.space).returncode == 0


def test_every_command_option_setting_and_code_is_documented():
    options = {
        each.opts[0]
        for command in doxa.commands.values()
        for each in command.params
        if each.opts[0][0] == "-" and not each.hidden
    }
    assert not {name for name in (*options, *(f"doxa {name}" for name in doxa.commands)) if name not in PAGES["cli.md"]}
    assert set(re.findall(r"DOXA_[A-Z0-9_]+", SOURCE)) == set(re.findall(r"DOXA_[A-Z0-9_]+", PAGES["configuration.md"]))
    assert not [code for code in Code if f"`{code}`" not in PAGES["graphql.md"]]


def test_every_limit_is_documented():
    figures = set(re.findall(r"\d(?:[\d,]*\d)?(?: MiB)?", PAGES["configuration.md"].partition("## Limits")[2]))
    for name, value in vars(limits).items():
        if name.isupper():
            assert (f"{value >> 20} MiB" if name.endswith("BYTES") else f"{value:,}") in figures, name


def test_the_built_in_properties_are_listed_with_their_behaviour():
    ontology = compile_ontology([])
    table = PAGES["ontology.md"].partition("| Domain | Properties |\n|---|---|\n")[2].partition("\n\n")[0]
    listed = {name for row in table.splitlines() for name in row.split("|")[2].strip().split(", ")}
    assert listed == {
        f"**{name}**" if role in ontology.single_valued else name for name, role in ontology.spellings.values()
    }


def test_every_label_and_edge_type_is_documented():
    written = set(re.findall(r'\.node\([\w.]+, "(\w+)"', SOURCE) + re.findall(r'\.edge\(.*"([A-Z_]+)"', SOURCE))
    assert len(written) > 15 and not {name for name in written if not re.search(rf"[`:]{name}\b", PAGES["graph.md"])}


def test_links_lead_somewhere():
    for name, page in PAGES.items():
        for target, heading in re.findall(r"\]\((?!http)([^)#]+)#?([^)]*)\)", page):
            path = (ROOT if name == "README.md" else ROOT / "docs") / target
            assert path.exists(), f"{name}: {target}"
            if heading:
                assert f"## {heading.replace('-', ' ')}\n" in path.read_text(encoding="utf-8").lower(), (
                    f"{name}: {heading}"
                )
