"""The docs name everything that users can meet, and their examples run."""

import argparse
import json
import logging
import os
import re
import shlex
import shutil
import subprocess
import uuid
import zipfile
from pathlib import Path
from typing import NamedTuple

import click
import openpyxl
import pytest
from click.testing import CliRunner

from doxa.cli.main import doxa
from doxa.core import limits
from doxa.core.errors import Code
from doxa.ontology.compiler import compile_ontology
from doxa.resolvers.api import sdl
from tests.support.agents import Agent
from tests.support.memory import Memory, said
from tests.support.paths import ROOT

PATHS = [ROOT / "README.md", *ROOT.glob("docs/*/*.md")]
PAGES = {path.name: path.read_text(encoding="utf-8") for path in PATHS}
SOURCE = "".join(path.read_text(encoding="utf-8") for path in ROOT.glob("doxa/**/*.py"))
CONVERSATIONS = ROOT / "tests/fixtures/conversations"

NOT_RUN = {
    "doxa test": "It is this suite.",
    "doxa serve": "It never ends. The server that the other examples use runs `doxa serve --demo`.",
    "doxa key create": "From the first key on, the shared server would refuse every other test.",
    "doxa restore": "Another home means another Neo4j. test_backup.py restores.",
    "doxa connect": "It starts processes of its own, which takes seconds. test_connect.py runs it.",
    "doxa extract --model": "It needs a language model. test_model_extraction.py runs it against a mock.",
    "export DOXA_LLM_URL": "It is a setting for `doxa extract --model`.",
}
"""How the commands start that cannot run here, and why. Their options are still checked."""


class Block(NamedTuple):
    page: str
    language: str
    title: str
    """The name of the file that it shows, if it does."""
    text: str


BLOCKS = [
    Block(name, *parts)
    for name, page in sorted(PAGES.items())
    for parts in re.findall(r'^ *```(\w*)(?: title="(.*?)")?[^\n]*\n((?s:.*?))^ *```$', page, re.MULTILINE)
]
FILES = {block.title: block.text for block in BLOCKS if block.title}
STEPS = [block for block in BLOCKS if block.language in ("sh", "python", "text") and not block.title]


def examples(language):
    texts = {name: [block.text for block in BLOCKS if block[:2] == (name, language)] for name in sorted(PAGES)}
    return [pytest.param(text, id=f"{name} {n}") for name in texts for n, text in enumerate(texts[name], 1)]


def only(page, language):
    (text,) = (block.text for block in BLOCKS if block[:2] == (page, language))
    return text


def empty_parts(value, path=""):
    if isinstance(value, dict):
        return [each for key, part in value.items() if key != "warnings" for each in empty_parts(part, f"{path}.{key}")]
    return [path] if value == [] else []


def first_event(response):
    return next(json.loads(line[5:]) for line in response.iter_lines() if line.startswith("data:"))


class Reader:
    """Follows the docs in a folder and in spaces of its own, so that no other test sees what it changes."""

    def __init__(self, served, folder):
        self.served, self.folder, self.prefix = served, folder, f"docs-{uuid.uuid4().hex[:8]}-"

    def memory(self, space):
        return Memory(None, self.prefix + space, self.served.send)

    def localised(self, text):
        text = text.replace("python3 run.py", "doxa").replace("http://127.0.0.1:7411", self.served.url)
        text = re.sub(r'(--space |space="?|space: \\?"|space\(name: \\?")', rf"\g<1>{self.prefix}", text)
        return re.sub(r" (~|/new)/", " ./", text)

    def follow(self, block):
        """Gives what the block printed."""
        text = self.localised(block.text)
        if block.language == "python":
            exec(text, {})  # each has assertions of its own
            return ""
        if "CLAIM_ID" in text:
            text = text.replace("CLAIM_ID", self.memory("demo").claims(select="id", subject="Ada Example")[0]["id"])
        if "ITEM_ID" in text:
            text = text.replace("ITEM_ID", self.memory("demo").queue()[0]["id"])
        lines = (shlex.split(line, comments=True) for line in text.replace("\\\n", " ").splitlines())
        return "".join(self.run(*words) for words in lines if words)

    def run(self, program, *words):
        if " ".join((program, *words)).startswith(tuple(NOT_RUN)):
            if program == "doxa" and words != ("test",):
                self.parse(doxa, list(words))
            return ""
        assert program in ("doxa", "curl"), f"{program} cannot be run. Add it to NOT_RUN, with the reason."
        return self.curl(words) if program == "curl" else self.doxa(*words)

    def parse(self, command, words):
        """Gives the innermost command, and raises if its arguments are wrong."""
        if isinstance(command, click.Group) and words and words[0] in command.commands:
            return self.parse(command.commands[words[0]], words[1:])
        command.make_context(command.name, list(words)).close()
        return command

    def doxa(self, *words):
        redirect, file = words[-2:] if {"<", ">"} & set(words) else (None, None)
        words = list(words[:-2] if redirect else words)
        if "--space" not in words and any("--space" in each.opts for each in self.parse(doxa, words).params):
            words += ["--space", f"{self.prefix}default"]
        if words[0] == "watch":
            words += ["--after-revision", "0", "--count", "1"]
        typed = Path(file).read_bytes() if redirect == "<" else "RETURN 1"  # `doxa cypher` alone asks for a statement
        done = CliRunner().invoke(doxa, words, typed, catch_exceptions=False)
        assert done.exit_code == 0, f"{shlex.join(words)}\n{done.output}"
        if redirect == ">":
            Path(file).write_text(done.stdout, encoding="utf-8")
        return done.output

    def curl(self, words):
        parser = argparse.ArgumentParser("curl")
        parser.add_argument("url")
        parser.add_argument("-N", dest="stream", action="store_true")
        parser.add_argument("-H", dest="headers", action="append", type=lambda header: tuple(header.split(": ")))
        parser.add_argument("-d", "--data-binary", dest="body")
        asked = parser.parse_args(words)
        assert asked.url.startswith(f"{self.served.url}/")
        body = Path(asked.body[1:]).read_bytes() if asked.body.startswith("@") else asked.body
        with self.served.http.stream("POST", asked.url, headers=asked.headers, content=body) as response:
            answer = first_event(response) if asked.stream else json.loads(response.read())
        assert "errors" not in answer
        return json.dumps(answer)


def write_files(folder):
    """Those that the docs show, and those that they only name."""
    row = {"subject": "Ben Sample", "predicate": "worksAt", "object": "Acme Inc"}
    named = {
        "people.json": json.dumps([row]),
        "question.graphql": 'query ($name: String!) { space(name: "demo") { entity(name: $name) { id } } }',
    }
    for name, text in (named | FILES).items():
        (folder / name).write_text(text, encoding="utf-8")
    workbook = openpyxl.Workbook()
    workbook.active.append(list(row))
    workbook.active.append(list(row.values()))
    workbook.save(folder / "more.xlsx")
    with zipfile.ZipFile(folder / "chatgpt-export.zip", "w") as export:
        export.write(CONVERSATIONS / "conversations.json", "conversations.json")
    shutil.copy(CONVERSATIONS / "claude.jsonl", folder / "transcript.jsonl")
    shutil.copy(CONVERSATIONS / "notes.md", folder)
    (folder / "my-project").mkdir()
    (repository := folder / "path/to/repository").mkdir(parents=True)
    git = ["git", "-C", repository, "-c", "user.name=Ada Example", "-c", "user.email=ada@example.org"]
    for arguments in (["init", "-q"], ["commit", "-q", "--allow-empty", "-m", "Begin"]):
        subprocess.run([*git, *arguments], check=True, env={"PATH": os.environ["PATH"], "GIT_CONFIG_NOSYSTEM": "1"})


@pytest.fixture(scope="module")
def prepared(served, tmp_path_factory):
    reader = Reader(served, tmp_path_factory.mktemp("docs"))
    write_files(reader.folder)
    demo = (ROOT / "doxa/server/demo.graphql").read_text(encoding="utf-8")
    assert "errors" not in served.send(reader.localised(demo))
    reader.memory("staff").record(said("Cleo", "worksAt", "Acme"), said("Dev", "worksAt", "Acme Inc"))
    for space in ("default", "garage"):
        reader.memory(space).record(said("Bo", "drives", "Van"))
    return reader


@pytest.fixture
def reader(prepared, monkeypatch, watchdog):
    monkeypatch.chdir(prepared.folder)
    monkeypatch.setenv("DOXA_URL", prepared.served.url)
    monkeypatch.setenv("DOXA_HOME", str(prepared.folder / "home"))
    log = logging.getLogger("doxa")  # `doxa watch` takes it over
    monkeypatch.setattr(log, "handlers", log.handlers)
    monkeypatch.setattr(log, "propagate", log.propagate)
    return prepared


def test_the_committed_sdl_is_current():
    assert (ROOT / "doxa/schema/schema.graphql").read_text(encoding="utf-8") == sdl()


def test_no_block_goes_unchecked():
    checked_alone = {("mcp.md", "json"), ("console.md", "markdown")}
    assert 2 * len(BLOCKS) == sum(len(re.findall("```|~~~", page)) for page in PAGES.values())
    assert len(FILES) == sum(bool(block.title) for block in BLOCKS)
    assert not [
        block
        for block in BLOCKS
        if not (block.title or block in STEPS or block.language in ("graphql", "cypher") or block[:2] in checked_alone)
    ]
    commands = "".join(block.text for block in STEPS).replace("python3 run.py", "doxa")
    assert not [start for start in NOT_RUN if start not in commands]


@pytest.mark.parametrize("query", examples("graphql"))
def test_graphql_examples_answer(served, memory, query):
    query = re.sub(r'space: "(?!demo")\w+"', f'space: "{memory.space}"', query)
    if query.startswith("subscription"):
        with served.http.stream(
            "POST", "/graphql", json={"query": query}, headers={"Accept": "text/event-stream"}
        ) as events:
            answer = first_event(events)
    else:
        answer = served.send(query)
    assert "errors" not in answer and not empty_parts(answer["data"])


@pytest.mark.parametrize("statement", examples("cypher"))
def test_cypher_examples_answer(served, statement):
    assert Memory(None, "demo", served.send).cypher(statement)


@pytest.mark.parametrize("page", sorted({block.page for block in STEPS}))
def test_commands_and_python_run_in_the_order_of_their_page(reader, page):
    """A `text` block has lines that the block before it prints."""
    printed = ""
    for block in (block for block in STEPS if block.page == page):
        if block.language == "text":
            assert not [line for line in block.text.splitlines() if line not in printed], printed
        else:
            printed = reader.follow(block)


@pytest.mark.parametrize("name", [name for name in FILES if not any(name in block.text for block in STEPS)])
def test_files_that_no_command_names_import(reader, memory, name):
    report = reader.doxa("import", name, "--space", memory.space)
    assert re.search(r" [1-9]\d* added, 0 already known, 0 refused", report)


def test_the_phrasings_read_what_their_page_says(memory):
    memory.ontology(FILES["cars.ttl"])
    texts = ["I've driven a Volvo since 2019.", "Bo no longer drives a Volvo.", "Cleo drives a Tonka."]
    memory.record(observations=[{"text": text, "speaker": "Ada"} for text in texts], extract=True)
    found = memory.claims(select="subject { name } validUntil", predicate="drives")
    assert {each["subject"]["name"]: bool(each["validUntil"]) for each in found} == {"Ada": False, "Bo": True}


def test_the_sample_answer_of_a_tool_is_what_it_gives(memory):
    agent = Agent(memory)
    agent.record(claims=[said("user", "livesIn", "Northwick", 2019)])
    answer = agent.record(claims=[said("user", "livesIn", "Southmere", "2023-05")])
    shown = json.loads(only("mcp.md", "json"))
    assert json.loads(re.sub(r"clm_\w+", "…", json.dumps({name: answer[name] for name in shown}))) == shown


def test_the_sample_note_is_part_of_what_a_vault_holds(reader):
    def lines(text):
        return set(re.sub(r"(clm|obs)_\w+|(?<=reported, )[\d-]+|(?<=recorded )[\d: -]+", "", text).splitlines())

    reader.doxa("vault", "sample", "--space", "demo")
    assert lines(only("console.md", "markdown")) <= lines(Path("sample/Entities/Ada Example.md").read_text("utf-8"))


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
        for each in (value if isinstance(value, tuple) else [value]) if name.isupper() else ():
            assert (f"{each >> 20} MiB" if name.endswith("BYTES") else f"{each:,}") in figures, name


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


def anchors(path):
    """Those of the page's headings, as GitHub makes them."""
    prose = re.sub(r"(?ms)^ *```.*?^ *```$", "", path.read_text(encoding="utf-8"))
    return [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in re.findall(r"(?m)^#+ (.*)", prose)]


@pytest.mark.parametrize("path", [*PATHS, ROOT / "CHANGELOG.md"], ids=lambda path: path.name)
def test_links_lead_to_one_place(path):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", path.read_text(encoding="utf-8")):
        linked = path.parent / target if target else path
        assert linked.exists(), target
        assert not anchor or anchors(linked).count(anchor) == 1, f"{target}#{anchor}"


def test_the_readme_leads_to_every_page():
    assert len(PAGES) == len(PATHS)
    assert not [path for path in PATHS[1:] if f"]({path.relative_to(ROOT).as_posix()})" not in PAGES["README.md"]]
