"""The programs in examples/ run against a real server."""

import os
import re
import runpy
import shutil
import subprocess
import sys

import pytest

from tests.support.node import path_with_node
from tests.support.paths import ROOT

pytestmark = pytest.mark.usefixtures("watchdog")


@pytest.fixture(autouse=True)
def found_by_url(served, monkeypatch):
    monkeypatch.setenv("DOXA_URL", served.url)


def test_the_agent_remembers_a_move(memory, monkeypatch, capfd):
    monkeypatch.setattr(sys, "argv", ["agent_loop.py", memory.space])
    runpy.run_path(str(ROOT / "examples/agent_loop.py"))
    printed = capfd.readouterr().out
    before, after = re.findall(r"> Where do I live\?\n(.*)", printed)
    assert "Oslo" in before and "Lisbon" in after and "Oslo" not in after
    assert re.search(r"work\?\n.*Fable Labs", printed) and re.search(r"Before: .*Oslo.*\nNow: .*Lisbon", printed)


WRONG = """
import { ask, graphql } from "./doxa.js";
const query = graphql(`query ($name: String!) { space(name: $name) { revision } }`);
// @ts-expect-error
await ask(query, { name: 1 });
// @ts-expect-error
const revision: string | undefined = (await ask(query, { name: "a" })).space?.revision;
"""


def test_the_typescript_client_is_generated_checked_and_run(memory, tmp_path):
    env = os.environ | {"PATH": path_with_node()}
    npm = shutil.which("npm", path=env["PATH"])
    folder, schema = tmp_path / "examples/typescript", "doxa/schema/schema.graphql"
    made = shutil.ignore_patterns("node_modules", "dist", "graphql-env.d.ts")
    shutil.copytree(ROOT / "examples/typescript", folder, ignore=made)
    (tmp_path / schema).parent.mkdir(parents=True)
    shutil.copy(ROOT / schema, tmp_path / schema)
    (folder / "wrong.ts").write_text(WRONG)

    def run(*arguments):
        done = subprocess.run([npm, *arguments], cwd=folder, env=env, capture_output=True, text=True, check=False)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    assert "://" not in (folder / "package-lock.json").read_text()
    run("ci", "--ignore-scripts", "--no-audit", "--no-fund", "--no-update-notifier", "--prefer-offline")
    run("run", "build")
    socket, events, answer = run("start", "--silent", memory.space).splitlines()
    cascade = "revision 2: Northwick until 2023-01-01T00:00:00Z; Southmere until further notice"
    assert (socket, events) == (f"WebSocket, {cascade}", f"SSE, {cascade}") and "Southmere" in answer
