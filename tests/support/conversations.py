"""Sample conversations and repositories, and a reader that turns them into rows."""

import io
import json
import os
import subprocess
import zipfile
from collections import defaultdict
from pathlib import Path

from doxa.importer.edits import edit_of
from doxa.importer.readers.conversations.formats import format_of, open_transcript
from doxa.importer.readers.conversations.observations import Attribution, observation_rows
from doxa.importer.readers.conversations.threads import Threads
from doxa.importer.readers.conversations.turns import Format
from doxa.importer.readers.documents.opening import open_observed
from doxa.importer.stored_documents import StoredDocuments
from tests.support.paths import FIXTURES

SAMPLES = FIXTURES / "conversations"
TURNS = [
    ("user", "I live in Northwick.", "2024-03-15T09:00:00Z"),
    ("assistant", "Noted, Zoë.\n\nNote: the café is closed.", "2024-03-15T09:01:00Z"),
    ("user", "ok", "2024-03-15T09:02:00Z"),
]


class Reader:
    """Gives the rows whose keys it has not given before, and all those of a document."""

    def __init__(self, folder):
        self.folder, self.sessions = folder, defaultdict(list)

    def __call__(self, content, name="chat.json", **attribution):
        path = content if isinstance(content, Path) else self.folder / name
        if path is not content:
            text = content if isinstance(content, str | bytes) else json.dumps(content)
            path.write_bytes(text if isinstance(text, bytes) else text.encode())
        if (format := format_of(path)) is Format.DOCUMENT:
            self.file, nothing = open_observed(path, format), StoredDocuments(list, lambda _: [], lambda _: [])
            return [row for _, row in edit_of(self.file, Attribution(**attribution), nothing).rows]
        self.file = open_transcript(path, format)
        threads = Threads(lambda: list(filter(None, self.sessions)), lambda session: self.sessions.get(session, ()))
        rows = [row for _, row in observation_rows(self.file, Attribution(**attribution), threads, {})]
        assert len({row["key"] for row in rows}) == len(rows)
        known = {key for keys in self.sessions.values() for key in keys}
        for row in (new := [row for row in rows if row["key"] not in known]):
            self.sessions[row.get("session")].append(row["key"])
        return new


def column(rows, *names):
    return [tuple(map(row.get, names)) if names[1:] else row.get(names[0]) for row in rows]


def zipped(files):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def chat(*texts):
    return [{"role": ("user", "assistant")[n % 2], "content": text} for n, text in enumerate(texts)]


class Repository:
    def __init__(self, path):
        self.path = path
        path.mkdir()
        self.git("init", "-b", "main")

    def git(self, *arguments):
        who = ["-c", "user.name=Ada Example", "-c", "user.email=ada@example.org"]
        env = {"PATH": os.environ["PATH"], "GIT_CONFIG_NOSYSTEM": "1", "GIT_AUTHOR_DATE": "2024-03-15T09:00:00Z"}
        return subprocess.run(["git", *who, *arguments], cwd=self.path, env=env, check=True, capture_output=True).stdout

    def commit(self, message, *names):
        for name in names:
            (self.path / name).parent.mkdir(exist_ok=True)
            (self.path / name).write_text(f"{name!r} {message}")
        self.git("add", "-A")
        self.git("commit", "--allow-empty", "--allow-empty-message", "-m", message)
