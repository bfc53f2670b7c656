"""Pieces, prefixes and the life of the models' process, without a model."""

import json
import os
import subprocess
import sys
from contextlib import contextmanager

import pytest
from hypothesis import given
from hypothesis import strategies as st

from doxa.models.inputs import pieces, prefixes
from doxa.models.runner import DEFAULT_EMBEDDING_MODEL
from tests.support.paths import ROOT


@given(st.text("ab .\n京。", max_size=200), st.integers(1, 40))
def test_pieces_all_fit_and_make_up_the_text(text, most):
    found = pieces(text, lambda piece: len(piece) <= most)
    assert "".join(found) == text and all(len(piece) <= most for piece in found)
    assert len(text) > most or found == [text]


@pytest.mark.parametrize(
    ("name", "prompts", "expected"),
    [
        ("intfloat/e5-small-v2", {"query": "", "document": ""}, ("query: ", "passage: ")),
        ("intfloat/multilingual-e5-large", {}, ("query: ", "passage: ")),
        (r"C:\models\E5_base", {}, ("query: ", "passage: ")),
        ("someone/e5-base-tuned", {"query": "ask: "}, ("ask: ", "")),
        ("someone/model", {"query": "q: ", "document": "", "passage": "p: "}, ("q: ", "p: ")),
        ("/models/3fe5-base/minilm", {}, ("", "")),
        (DEFAULT_EMBEDDING_MODEL, {"query": "", "document": ""}, ("", "")),
    ],
)
def test_a_model_gets_its_own_prefixes_or_those_of_e5(name, prompts, expected):
    assert prefixes(name, prompts) == expected


def test_an_e5_model_for_instructions_gets_one_for_questions_only():
    found = prefixes("intfloat/multilingual-e5-large-instruct", {})
    assert found.question.startswith("Instruct: ") and found.question.endswith("\nQuery: ") and not found.passage


SLOW_WORKER = """
import os, select, sys
from doxa.models import worker

class Slow:
    def next_input(self, seconds):
        print("working", file=sys.stderr, flush=True)
        return os.read(0, 100).decode() if select.select([0], [], [], seconds)[0] else None

worker.main(Slow())
"""


@contextmanager
def at_work(server, seconds):
    """A worker in the middle of a request, which waits that long for more input and answers with it."""
    command, pipe = [sys.executable, "-c", SLOW_WORKER, str(server)], subprocess.PIPE
    with subprocess.Popen(command, cwd=ROOT, stdin=pipe, stdout=pipe, stderr=pipe, text=True) as worker:
        try:
            print(json.dumps(["next_input", seconds]), file=worker.stdin, flush=True)
            assert worker.stderr.readline() == "working\n"
            yield worker
        finally:
            worker.kill()


def test_nothing_reads_standard_input_while_a_model_loads_or_runs():
    """On Windows, a read that is under way there keeps numpy's DLLs from loading."""
    with at_work(os.getpid(), 10) as worker:
        print("unread", file=worker.stdin, flush=True)
        assert json.loads(worker.stdout.readline()) == {"result": "unread\n"}


def test_the_worker_ends_with_its_server_even_in_the_middle_of_a_request():
    with (
        subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as server,
        at_work(server.pid, 600) as worker,
    ):
        server.kill()
        server.wait()
        assert worker.wait(30) == 0
