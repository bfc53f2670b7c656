"""The models' process, with the real models and no Neo4j: what they are given, and how they are fetched."""

import json
import os
import shutil
import subprocess
import sys
import threading
from contextlib import closing
from hashlib import sha1
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from math import fsum
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from huggingface_hub import snapshot_download

from doxa.models import converted
from doxa.models import runner as runner_module
from doxa.models.model import Kind
from doxa.models.runner import DEFAULT_EMBEDDING_MODEL, DEFAULT_NLI_MODEL, DEFAULT_RERANKING_MODEL, ModelError, Runner
from doxa.store.settings import cache_folder
from tests.support.paths import SOURCES

DENSE_TEXTS = {
    "numbers": " ".join(f"{n * 7919 % 1000}.{n % 97}" for n in range(115)),
    "code": "x[i]=f(a,b);" * 60,
    "japanese": "東京の大学で日本の文学を学んだ。" * 17,
}
"""Each is shorter than a passage, and has more tokens than the default model reads."""


def cosine(one, other):
    return fsum(a * b for a, b in zip(one, other, strict=True))


def test_the_prefixes_reach_the_model(runner, fetching, tmp_path):
    """The default model stands in for e5, under such a name. That is not converted, which would take seconds."""
    _, _, with_torch = fetching
    runner.embed(DEFAULT_EMBEDDING_MODEL, ["It is fetched."])
    (e5 := tmp_path / "e5-small").symlink_to(cached(DEFAULT_EMBEDDING_MODEL))
    for prefix, question in (("query: ", True), ("passage: ", False)):
        expected = runner.embed(DEFAULT_EMBEDDING_MODEL, [prefix + "A dog"])[0]
        assert with_torch.embed(str(e5), ["A dog"], question)[0] == pytest.approx(expected, abs=1e-5)
    full = "dog " * 254
    assert runner.too_long(DEFAULT_EMBEDDING_MODEL, [full, f"{full} dog"]) == [False, True]
    assert with_torch.too_long(str(e5), [full]) == [True]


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


def test_a_model_is_converted_once_and_again_when_its_files_change(tmp_path, monkeypatch, runner):
    """In place of each conversion, which takes seconds, the default model's is copied."""
    expected = pytest.approx(runner.embed(DEFAULT_EMBEDDING_MODEL, ["A dog"])[0], abs=1e-4)
    source, conversions = shutil.copytree(cached(DEFAULT_EMBEDDING_MODEL), tmp_path / "model"), []
    made = converted._folder(Kind.EMBEDDER, DEFAULT_EMBEDDING_MODEL)
    monkeypatch.setenv("DOXA_CACHE", str(tmp_path / "cache"))

    def convert(kind, name, folder):
        conversions.append(shutil.copytree(made, folder, dirs_exist_ok=True))
        converted._read(folder)._replace(source=name, files=converted.files_of(Kind.EMBEDDER, source)).write(folder)
        return converted._read(folder)

    def count_after_use():
        assert converted.open_model(Kind.EMBEDDER, str(source)).vectors(["A dog"], "", False)[0].tolist() == expected
        return len(conversions)

    monkeypatch.setattr(converted, "_convert", convert)
    assert (count_after_use(), count_after_use()) == (1, 1)
    (source / "model.safetensors").touch()
    assert (count_after_use(), count_after_use()) == (2, 2)
    (conversions[0] / "model.onnx").write_text("damaged")
    with pytest.raises(Exception, match=r"(?i)protobuf"):
        count_after_use()
    assert count_after_use() == 3


def test_with_a_cache_that_cannot_be_written_torch_runs_the_model(runner, fetching, tmp_path):
    expected = pytest.approx(runner.embed(DEFAULT_EMBEDDING_MODEL, ["A dog"])[0], abs=1e-4)
    (blocked := tmp_path / "a file").touch()
    _, _, with_torch = fetching
    assert with_torch._ask("with_cache", str(blocked), str(cached(DEFAULT_EMBEDDING_MODEL)), "A dog") == expected


def test_the_default_model_runs_without_torch_and_reports_to_nobody(runner, tmp_path):
    """ONNX Runtime's telemetry, if it were on, would begin by storing an id in the home."""
    runner.embed(DEFAULT_EMBEDDING_MODEL, ["It is converted."])
    script = f"""import sys; from doxa.models.worker import Models
Models().embed({DEFAULT_EMBEDDING_MODEL!r}, ["A dog"], True); print("torch" in sys.modules)"""
    env = {name: value for name, value in os.environ.items() if not name.startswith(("ORT_", "XDG_", "CI"))}
    env |= {"HOME": str(tmp_path), "DOXA_CACHE": str(cache_folder())}
    assert subprocess.check_output([sys.executable, "-c", script], env=env, text=True) == "False\n"
    assert not list(tmp_path.iterdir())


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
import os
from doxa.models import converted, worker
from doxa.models.torch_model import TorchModel

worker.open_model = TorchModel

class Forgetful:
    def __getattr__(self, method):
        return getattr(worker.Models(), method)

    def with_cache(self, folder, name, text):
        os.environ["DOXA_CACHE"] = folder
        return converted.open_model(worker.Kind.EMBEDDER, name).vectors([text], "", False)[0].tolist()

worker.main(Forgetful())
"""
"""It loads its model anew for each request, as a conversion does. Its results also show that ONNX's are the same."""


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
            runner._ask("__init__")  # starts it with these settings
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


def test_an_adapter_is_refused_on_a_model_that_it_was_not_trained_for(runner):
    runner.embed(DEFAULT_EMBEDDING_MODEL, ["so that it is downloaded"])
    with pytest.raises(ModelError, match="not a copy of MoritzLaurer/deberta"):
        runner.tag(str(cached(DEFAULT_EMBEDDING_MODEL)), "I live in Oslo.")
