"""The models' process, with the real models and no Neo4j: what they are given, and how they are fetched."""

import json
import os
import shutil
import threading
from contextlib import closing
from hashlib import sha1
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from math import fsum
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from huggingface_hub import snapshot_download

from doxa.models import runner as runner_module
from doxa.models.runner import DEFAULT_EMBEDDING_MODEL, DEFAULT_NLI_MODEL, DEFAULT_RERANKING_MODEL, ModelError, Runner
from tests.support.paths import SOURCES

DENSE_TEXTS = {
    "numbers": " ".join(f"{n * 7919 % 1000}.{n % 97}" for n in range(115)),
    "code": "x[i]=f(a,b);" * 60,
    "japanese": "東京の大学で日本の文学を学んだ。" * 17,
}
"""Each is shorter than a passage, and has more tokens than the default model reads."""


def cosine(one, other):
    return fsum(a * b for a, b in zip(one, other, strict=True))


def test_the_prefixes_reach_the_model(runner, tmp_path):
    """The default model stands in for e5, under such a name."""
    runner.embed(DEFAULT_EMBEDDING_MODEL, ["It is fetched."])
    (e5 := tmp_path / "e5-small").symlink_to(cached(DEFAULT_EMBEDDING_MODEL))
    for prefix, question in (("query: ", True), ("passage: ", False)):
        expected = runner.embed(DEFAULT_EMBEDDING_MODEL, [prefix + "A dog"])[0]
        assert runner.embed(str(e5), ["A dog"], question)[0] == pytest.approx(expected, abs=1e-5)
    full = "dog " * 254
    assert [runner.too_long(name, [full]) for name in (DEFAULT_EMBEDDING_MODEL, str(e5))] == [[False], [True]]


@pytest.mark.parametrize("start", DENSE_TEXTS.values(), ids=list(DENSE_TEXTS))
def test_the_end_of_a_long_text_counts(runner, start):
    texts = [f"{start} My puppy barks.", f"{start} Taxes are due."]
    (dog, tax), (question,) = (runner.embed(DEFAULT_EMBEDDING_MODEL, each) for each in (texts, ["a barking dog"]))
    assert cosine(question, dog) > cosine(question, tax) + 0.01 and cosine(dog, dog) == pytest.approx(1)


def test_the_reranker_reads_to_the_end_however_long_the_question(runner):
    texts = [DENSE_TEXTS["code"] + end for end in (" My puppy barks at night.", " Taxes are due in May.")]
    for question in ("When does the puppy bark?", "When does the puppy bark? " * 70):
        dog, tax = runner.rerank(DEFAULT_RERANKING_MODEL, question, texts)
        assert dog > tax + 0.1


def test_an_entailment_is_not_judged_from_a_part_of_a_text(runner):
    taken_back = "She never eats meat. " * 120 + "Or so she says, but it is not true."
    pairs = [(taken_back, "She does not eat meat."), ("She never eats meat.", "She does not eat meat.")]
    cut, whole = runner.entailments(DEFAULT_NLI_MODEL, pairs)
    assert cut == 0 and whole > 0.9


def cached(name):
    return Path(snapshot_download(name, allow_patterns=[], local_files_only=True))


class Hub(ThreadingHTTPServer):
    """Serves folders as models, and notes what it is asked for."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), HubRequest)
        self.models, self.requests, self.refusing = {}, [], lambda path: False


class HubRequest(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(path := unquote(urlsplit(self.path).path))
        name = next(name for name in self.server.models if f"/{name}/" in f"{path}/")
        folder, headers = self.server.models[name], {"X-Repo-Commit": "1" * 40}
        files = {each.relative_to(folder).as_posix(): each for each in folder.rglob("*") if each.is_file()}
        ids = {file: sha1(file.encode()).hexdigest() for file in files}
        status, body = 200, b""
        if self.server.refusing(path):
            status = 403
        elif "/tree/" in path:
            rows = [{"type": "file", "path": file, "size": 1, "oid": id} for file, id in ids.items()]
            body = json.dumps([] if path.endswith("templates") else rows).encode()
        elif path.startswith("/api/"):
            body = json.dumps({"id": name, "sha": "1" * 40}).encode()
        elif (file := path.partition("/resolve/")[2].partition("/")[2]) in files:
            body, headers["ETag"] = files[file].read_bytes(), ids[file]
        else:
            status, headers["X-Error-Code"] = 404, "EntryNotFound"
        self.send_response(status)
        for header in (headers | {"Content-Length": len(body)}).items():
            self.send_header(*header)
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(body)

    do_HEAD = do_GET

    def log_message(self, *_):
        pass


FORGETFUL_WORKER = """
from doxa.models import worker

class Forgetful:
    def __getattr__(self, method):
        return getattr(worker.Models(), method)

worker.main(Forgetful())
"""
"""It loads its model anew for each request, as after a start."""


@pytest.fixture(scope="module")
def fetching(tmp_path_factory):
    """A hub, an empty cache, and a runner that uses them."""
    folder = tmp_path_factory.mktemp("hub")
    (folder / "forgetful.py").write_text(FORGETFUL_WORKER)
    with Hub() as hub, closing(Runner()) as runner:
        threading.Thread(target=hub.serve_forever, daemon=True).start()
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(runner_module, "WORKER", "forgetful")
            patch.setenv("PYTHONPATH", os.pathsep.join(map(str, (folder, *SOURCES))))
            patch.setenv("HF_HUB_CACHE", str(folder / "cache"))
            patch.setenv("HF_HOME", str(folder / "home"))
            patch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{hub.server_port}")
            patch.setenv("NO_PROXY", "127.0.0.1")
            for name in ("HF_HUB_OFFLINE", "HF_TOKEN"):
                patch.delenv(name, raising=False)
            runner._ask("_share_out", [])  # starts it with these settings
        yield hub, folder / "cache", runner
        hub.shutdown()


USES = {
    DEFAULT_EMBEDDING_MODEL: lambda runner, name: runner.embed(name, ["The dog barks."])[0],
    DEFAULT_RERANKING_MODEL: lambda runner, name: runner.rerank(name, "Who barks?", ["The dog barks."]),
    DEFAULT_NLI_MODEL: lambda runner, name: runner.entailments(name, [("I eat steak.", "I eat meat.")]),
}


@pytest.mark.parametrize("name", USES)
def test_an_interrupted_download_is_completed_and_then_no_server_is_asked(runner, fetching, name):
    hub, _, fetcher = fetching
    expected = pytest.approx(USES[name](runner, name), abs=1e-4)
    hub.models[name], hub.refusing = cached(name), lambda path: "tokenizer.json" in path or "vocab" in path
    with pytest.raises(ModelError):
        USES[name](fetcher, name)
    hub.refusing = lambda path: False
    assert USES[name](fetcher, name) == expected
    hub.requests.clear()
    assert USES[name](fetcher, name) == expected and not hub.requests


def test_whichever_file_is_missing_is_fetched_and_a_complete_model_needs_no_hub(runner, fetching):
    """Under another name, and laid out by hand with no list of its files, as the libraries alone would leave it."""
    (hub, cache, fetcher), use = fetching, USES[DEFAULT_EMBEDDING_MODEL]
    expected = pytest.approx(use(runner, DEFAULT_EMBEDDING_MODEL), abs=1e-4)
    hub.models["someone/model"] = source = cached(DEFAULT_EMBEDDING_MODEL)
    snapshot = shutil.copytree(source, cache / "models--someone--model" / "snapshots" / ("1" * 40))
    (snapshot.parents[1] / "refs").mkdir()
    (snapshot.parents[1] / "refs" / "main").write_text(snapshot.name)
    for hub.refusing in (lambda path: True, lambda path: "/tree/" in path):
        assert use(fetcher, "someone/model") == expected
    hub.refusing = lambda path: True
    for file in ("tokenizer.json", "vocab.txt"):
        (snapshot / file).unlink()
    with pytest.raises(ModelError):
        use(fetcher, "someone/model")
    hub.refusing = lambda path: False
    settings = "config.json modules.json sentence_bert_config.json config_sentence_transformers.json".split()
    for file in ("tokenizer.json", "tokenizer_config.json", "1_Pooling/config.json", "model.safetensors", *settings):
        (snapshot / file).unlink(missing_ok=True)
        assert use(fetcher, "someone/model") == expected, file
        assert (snapshot / file).exists()
