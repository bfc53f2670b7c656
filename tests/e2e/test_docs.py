"""The examples in the docs run against a real server."""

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

import click
import openpyxl
import pytest
from click.testing import CliRunner

from doxa.cli.main import doxa
from tests.support.docs import BLOCKS, FILES, NOT_RUN, PAGES, STEPS, only
from tests.support.memory import Memory, said
from tests.support.paths import ROOT

CONVERSATIONS = ROOT / "tests/fixtures/conversations"


def examples(language):
    texts = {name: [block.text for block in BLOCKS if block[:2] == (name, language)] for name in sorted(PAGES)}
    return [pytest.param(text, id=f"{name} {n}") for name in texts for n, text in enumerate(texts[name], 1)]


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


def test_the_sample_note_is_part_of_what_a_vault_holds(reader):
    def lines(text):
        return set(re.sub(r"(clm|obs)_\w+|(?<=reported, )[\d-]+|(?<=recorded )[\d: -]+", "", text).splitlines())

    reader.doxa("vault", "sample", "--space", "demo")
    assert lines(only("console.md", "markdown")) <= lines(Path("sample/Entities/Ada Example.md").read_text("utf-8"))
