"""Fetching jars, from a small repository that these tests serve on loopback."""

import hashlib
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from doxa.core.errors import DoxaError
from doxa.store import jars
from doxa.store.jars import Jar, ensure_jars, pinned_jars

CONTENT = {"a": b"first jar" * 1000, "b": b"second jar" * 1000}
JARS = [
    Jar(group, name, "1.0", "", len(CONTENT[name]), hashlib.sha256(CONTENT[name]).hexdigest())
    for group, name in (("org.example", "a"), ("org.neo4j.gds", "b"))
]


@pytest.fixture
def repository(monkeypatch):
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            name = self.path.split("/")[-3]
            server.asked.append(name)
            self.send_response(200)
            self.send_header("Content-Length", str(len(CONTENT[name])))
            self.end_headers()
            self.wfile.write(server.damage(name, CONTENT[name]))

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.asked, server.damage = [], lambda _, content: content
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        monkeypatch.setenv("DOXA_MAVEN_MIRROR", f"http://127.0.0.1:{server.server_port}/maven")
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        monkeypatch.setattr(jars, "_ATTEMPTS", 2)
        monkeypatch.setattr(jars, "_PAUSE_SECONDS", 0)
        yield server
        server.shutdown()


def test_jars_are_fetched_once_with_a_word_on_their_licence(repository, tmp_path, capsys):
    folder = ensure_jars(tmp_path, JARS)
    assert "GPL-3.0" in capsys.readouterr().err
    assert (folder / "plugins" / "org.neo4j.gds.b-1.0.jar").read_bytes() == CONTENT["b"]
    assert ensure_jars(tmp_path, JARS) == folder and sorted(repository.asked) == ["a", "b"]
    assert capsys.readouterr().err == ""

    JARS[0].path(folder).write_bytes(b"damaged on disk")
    ensure_jars(tmp_path, JARS)
    assert JARS[0].path(folder).read_bytes() == CONTENT["a"] and len(repository.asked) == 3


@pytest.mark.parametrize(("damage", "saying"), [(lambda jar: jar[:100], "b-1.0.jar"), (bytes.upper, "SHA-256")])
def test_a_cut_or_altered_jar_is_never_kept_and_the_next_start_goes_on(repository, tmp_path, damage, saying):
    repository.damage = lambda name, content: damage(content) if name == "b" else content
    with pytest.raises(DoxaError, match=saying):
        ensure_jars(tmp_path, JARS)
    assert [each.name for each in tmp_path.glob("*/*/*")] == ["org.example.a-1.0.jar"]
    repository.damage, repository.asked = lambda _, content: content, []
    ensure_jars(tmp_path, JARS)
    assert repository.asked == ["b"]


def test_every_jar_is_pinned_under_a_name_of_its_own(tmp_path):
    pinned = pinned_jars()
    assert len({each.path(tmp_path) for each in pinned}) == len(pinned) > 300
    assert all(len(each.sha256) == 64 for each in pinned)
