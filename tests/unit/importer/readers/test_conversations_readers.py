"""From a transcript, a document or a repository to rows, with no server. All samples are fiction."""

import json
import zipfile
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from doxa.core import limits
from doxa.core.errors import DoxaError
from doxa.core.time import parse_time
from doxa.importer.readers import json_stream
from doxa.importer.readers.conversations import json_items
from doxa.importer.readers.conversations.formats import format_of, open_transcript
from doxa.importer.readers.conversations.observations import Attribution, observation_rows
from doxa.importer.readers.conversations.threads import Threads
from doxa.importer.readers.input_file import ReadOptions
from tests.support.conversations import SAMPLES, TURNS, Reader, Repository, chat, column

FORMATS = {
    "messages.jsonl": "messages",
    "sessions.json": "messages",
    "conversations.json": "chatgpt",
    "claude.jsonl": "claude-code",
    "codex.jsonl": "codex",
    "chat.txt": "chat",
}


@pytest.fixture
def read(tmp_path):
    return Reader(tmp_path)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("name", FORMATS)
def test_each_format_is_told_by_content_and_gives_only_what_was_said(read, name, encoding):
    rows = read((SAMPLES / name).read_text("utf-8").replace("\n", "\r\n").encode(encoding), "unnamed")
    assert read.file.format == FORMATS[name]
    assert column(rows, "speaker", "text", "observedAt") == TURNS
    assert column(rows, "source") == [None if each == "user" else each for each in column(rows, "speaker")]
    assert read.file.skipped["system or tool"]
    assert read(SAMPLES / name) == []


@pytest.mark.parametrize("name", ["messages.jsonl", "claude.jsonl", "codex.jsonl"])
def test_a_transcript_read_while_it_is_written_gives_each_turn_once(read, name):
    data, rows = (SAMPLES / name).read_bytes(), []
    for end in sorted({*range(data.index(b"\n"), len(data), 53), data.index("ë".encode()) + 1, len(data)}):
        rows += read(data[:end], name)
    assert column(rows, "speaker", "text", "observedAt") == TURNS
    assert len(read.sessions) == 1


@pytest.mark.parametrize("name", ["claude.jsonl", "codex.jsonl"])
def test_an_agents_turn_has_the_files_it_edited_and_bad_lines_are_counted(read, name):
    rows = read(b'cut"}\n' + (SAMPLES / name).read_bytes() + b'{"a": [1,\n[1]\n\xff{\n{"type": []}\n{', name)
    assert column(rows, "paths") == [None, ["src/home.py"], None]
    assert read.file.skipped["not valid JSON"] == 4 and "Line 1 is not" in read.file.notices["broken"]
    lines = (SAMPLES / name).read_text("utf-8").splitlines()
    assert read(json.dumps(list(map(json.loads, lines)), indent=1)) == [] and len(read.file.skipped) == 1


def test_a_resumed_session_repeats_no_turn_and_old_codex_files_are_read(read):
    text = (SAMPLES / "claude.jsonl").read_text("utf-8")
    assert len(read(text)) == 3 and read(text.replace("000000000200", "000000000201")) == []
    old = [{"id": "s1", "timestamp": "2025-05-01T10:00:00Z", "instructions": None}, {"record_type": "state"}]
    old += [{"type": "message", "role": "user", "content": [{"type": "input_text", "text": "ok"}]}] * 2
    assert column(read("\n".join(map(json.dumps, old))), "session", "observedAt") == [
        ("s1", "2025-05-01T10:00:00Z"),
        ("s1", "2025-05-01T10:00:00.000001Z"),
    ]


@pytest.mark.parametrize(
    ("content", "sessions"),
    [
        (chat("a", "b"), 1),
        ({"model": "x", "messages": chat("a", "b")}, 1),
        ([chat("a"), chat("b")], 2),
        (f"{json.dumps(chat('a'))}\n{json.dumps(chat('b'))}\n", 2),
        (f"{json.dumps({'messages': chat('a')})}\n{json.dumps({'messages': chat('b')})}\n", 2),
        ({"data": {"monday": chat("a"), "tuesday": chat("b")}}, 2),
        ([{"Role": "Human", "Text": "a", "Session ID": 1}, {"from": "gpt", "value": "b", "sessionId": 2}], 2),
        ({"contents": [{"role": "user", "parts": [{"text": "a"}]}, {"role": "model", "parts": ["b"]}]}, 1),
        ("".join(json.dumps(each, indent=2) for each in chat("a", "b")), 1),
        (f"```json\n{json.dumps(chat('a', 'b'))}\n```", 1),
        ([None, *chat("a", "b", None), {"role": "tool", "content": "c"}, 7], 1),
    ],
)
def test_messages_in_the_shapes_that_programs_write(read, content, sessions):
    assert column(read(content), "text") == ["a", "b"]
    assert len(read.sessions) == sessions


def test_who_spoke(read):
    messages = [*chat("a", "b"), {"role": "assistant", "name": "Pip", "content": "c"}, {"speaker": "Bo", "text": "d"}]
    assert column(read(messages, user="Ada"), "speaker", "source", "metadata") == [
        ("Ada", "Ada", {"role": "user"}),
        ("assistant", "assistant", None),
        ("Pip", "Pip", {"role": "assistant"}),
        ("Bo", "Bo", None),
    ]
    assert column(read(chat("e"), source="desk", session="s"), "speaker", "source", "session") == [
        ("user", "desk", "s")
    ]


@pytest.mark.parametrize(
    "written",
    [
        1710493200,
        1710493200000.0,
        "1710493200",
        "2024-03-15T10:00+01:00",
        "2024/03/15 (Fri) 09:00",
        "3/15/2024 9:00 AM",
    ],
)
def test_times_as_programs_write_them(read, written):
    expected = "2024-03-15T10:00:00+01:00" if str(written).endswith("+01:00") else "2024-03-15T09:00:00Z"
    assert column(read([{**chat("a")[0], "created_at": written}]), "observedAt") == [expected]


def test_a_time_is_never_guessed(read):
    assert column(read([{**chat("a")[0], "timestamp": "soon"}]), "observedAt") == [None]
    assert "'soon' is not a time" in read.file.notices["time"]
    with pytest.raises(DoxaError, match="--date-order"):
        read([{**chat("a")[0], "timestamp": "03/04/2024"}])


@settings(max_examples=40)
@given(st.lists(st.sampled_from([None, 0, 0, 1]), min_size=1, max_size=8))
def test_order_is_kept_where_times_are_equal_or_missing(tmp_path_factory, steps):
    times = [None if step is None else 1710493200 + sum(filter(None, steps[: n + 1])) for n, step in enumerate(steps)]
    rows = Reader(tmp_path_factory.getbasetemp())([{**chat("ok")[0], "timestamp": at} for at in times])
    found = [parse_time(at).start for at in column(rows, "observedAt") if at]
    assert found == sorted(set(found)) and len(found) == (len(steps) if any(times) else 0)
    assert all(abs(at - stated * 10**6) < 10 for at, stated in zip(found, times, strict=False) if stated)


@settings(max_examples=40)
@given(st.lists(st.sampled_from(["ok", "no"]), min_size=1, max_size=8), st.data())
def test_a_grown_and_renamed_file_adds_only_its_new_turns(tmp_path_factory, texts, data):
    read, cut = Reader(tmp_path_factory.getbasetemp()), data.draw(st.integers(1, len(texts)))
    assert column(read(chat(*texts[:cut]), "a.json"), "text") == texts[:cut]
    assert column(read(chat(*texts), "b.json"), "text") == texts[cut:]
    assert read(chat(*texts), "c.json") == [] and len(read.sessions) == 1


@pytest.mark.parametrize("edited", range(5))
def test_an_edited_turn_is_the_only_new_one(read, edited):
    texts = ["I keep bees.", "How many?", "Two hives.", "Any honey?", "A few jars."]
    read(chat(*texts))
    texts[edited] += " Really."
    assert column(read(chat(*texts)), "text") == [texts[edited]]
    assert len(read.sessions) == 1


@pytest.mark.parametrize("wrap", [lambda turns: turns, lambda turns: {"session_id": "1", "messages": turns}])
@pytest.mark.parametrize("session", [None, "desk"])
def test_conversations_that_open_alike_in_files_of_one_name_stay_whole(read, wrap, session):
    first, second = (["Hi", "Hello! How can I help?", f"I live in {town}.", "ok", "ok"] for town in ("Oslo", "Rome"))
    for texts in (first, second):
        assert column(read(wrap(chat(*texts)), session=session), "text") == texts
    grown = [read(wrap(chat(*texts, "ok")), session=session) for texts in (first, second)]
    assert [column(rows, "text") for rows in grown] == [["ok"], ["ok"]]
    assert list(map(len, read.sessions.values())) == ([12] if session else [6, 6])


def test_a_shared_greeting_is_no_reason_to_join_two_conversations(read):
    for food in ("tea", "jam"):
        assert len(read(chat("Hello there, how are you?", "Fine.", f"I like {food}."))) == 3


def test_equal_conversations_in_one_file_are_all_kept_once(read):
    content = [chat("Hi", "Hello"), chat("Hi", "Hello", "Bye"), chat("Hi", "Hello")]
    assert (len(read(content)), len(read.sessions), read(content[::-1])) == (7, 3, [])


def test_what_one_observation_cannot_hold_is_split_and_a_key_tells_no_credential(read, monkeypatch):
    monkeypatch.setattr(limits, "TEXT_CHARS", 60)
    monkeypatch.setattr(json_items, "_CHUNK", 7)
    monkeypatch.setattr(json_stream, "_LOOKAHEAD", 7)
    text = "bees and honey " * 20 + "x" * 130
    rows = read(json.dumps(chat(text, "a\0b\ud83d"), indent=1))
    assert "".join(column(rows[:-1], "text")) == text and max(map(len, column(rows, "text"))) == 60
    assert rows[-1]["text"] == "a\ufffdb\ufffd" and read.file.notices.keys() == {"split", "nul"}
    first, second = (chat(f"The token is ghp_{part * 6}") for part in ("aB3dE9", "Zq8Lm2"))
    assert len(read(first)) == 1 and read(second) == []


def test_a_chatgpt_export_as_a_zip_or_a_folder_in_parts(read, tmp_path):
    kept, private = json.loads((SAMPLES / "conversations.json").read_text("utf-8"))
    (folder := tmp_path / "export").mkdir()
    (folder / "conversations-000.json").write_text(json.dumps({"conversations": [private]}))
    (folder / "conversations-001.json").write_text(json.dumps([{**kept, "current_node": None}]))
    with zipfile.ZipFile(tmp_path / "export.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for part in folder.iterdir():
            archive.write(part, f"export/{part.name}")
    assert column(read(tmp_path / "export.zip"), "speaker", "text", "observedAt") == TURNS
    assert read.file.skipped["marked not to be remembered"] == read.file.skipped["on another branch"] == 1
    assert read(folder) == [] and read.file.skipped["marked not to be remembered"] == 1


@pytest.mark.parametrize("marker", ["", "\ue200cite\ue202turn0\ue201"])
def test_the_pieces_of_a_tidied_turn_have_the_keys_that_they_have_untidied(read, monkeypatch, marker):
    monkeypatch.setattr(limits, "TEXT_CHARS", 40)
    text = f"Bees swarm in May.{marker} " + "They also do so in June. " * 2
    mapping = {"a": {"message": {"author": {"role": "assistant"}, "content": {"parts": [text]}}}}
    assert len(read([{"role": "assistant", "content": text}])) > 1
    assert read([{"mapping": mapping}]) == [] and read.file.format == "chatgpt"


def test_what_is_too_large_or_cut_short_is_refused(read, tmp_path, monkeypatch):
    with zipfile.ZipFile(tmp_path / "bomb.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("conversations.json", " " * 17_000_000)
    with pytest.raises(DoxaError, match="200 times its size"):
        read(tmp_path / "bomb.zip")
    with pytest.raises(DoxaError, match="ends in the middle"):
        read(json.dumps({"messages": chat("a", "b")}, indent=1)[:-20])
    monkeypatch.setattr(json_items, "_CHUNK", 10)
    monkeypatch.setattr(json_stream, "_LOOKAHEAD", 10)
    monkeypatch.setattr(json_items, "HELD_CHARS", 100)
    with pytest.raises(DoxaError, match="over the limit of 100"):
        read(chat("a" * 200))


@pytest.mark.parametrize(
    ("text", "turns"),
    [
        ("**You:** a\n\n---\n\n**ChatGPT**: b\nAI: c", [("user", "a"), ("assistant", "b\nAI: c")]),
        (
            "# Bees\n\n## User\n\na\n\n## Assistant\n## Plan\nb",
            [(None, "# Bees"), ("user", "a"), ("assistant", "## Plan\nb")],
        ),
        ("You said:\na\nChatGPT said:\nb", [("user", "a"), ("assistant", "b")]),
        (
            "Human: a\nSystem: b\nAI: c\n```\nHuman: d\n```",
            [("user", "a\nSystem: b"), ("assistant", "c\n```\nHuman: d\n```")],
        ),
        ("User: a\n```\nAssistant: b", [("user", "a\n```"), ("assistant", "b")]),
        ("user: a", [("user", "a")]),
        ("Ada: a\nAssistant: b\nTip: c", [("Ada", "a"), ("assistant", "b\nTip: c")]),
        ("Ada: I see\nBo Li: Tea?\nAda: no", [("Ada", "I see"), ("Bo Li", "Tea?"), ("Ada", "no")]),
        ("Model: m\nYou: a\nClaude: b", [(None, "Model: m"), ("user", "a"), ("assistant", "b")]),
        ("Mill: a b\nTown: c d\nMill: e f", [(None, "Mill: a b\nTown: c d\nMill: e f")]),
        ("15/03/2024, 09:00 - Ada: a\n15/03/2024, 09:01 - Bo: b", [("Ada", "a"), ("Bo", "b")]),
        ("Name: Ada Example\nTown: Old Northwick", [(None, "Name: Ada Example\nTown: Old Northwick")]),
    ],
)
def test_chats_as_people_write_them(read, text, turns):
    assert column(read(text, "chat.md"), "speaker", "text") == turns


def test_a_document_is_split_word_for_word(read):
    rows = read(SAMPLES / "notes.md")
    assert [(row["text"], row["metadata"]["heading"]) for row in rows] == [
        ("# The mill\n\nZoë runs it, and\nkeeps bees.", "The mill"),
        ("# The mill\n\nTo start it:\n\n```sh\n# not a heading\n\nUser: nobody\n```", "The mill"),
        ("# The mill\n\n## Stock\n- flour\n- bran", "Stock"),
    ]
    assert set(column(rows, "source", "speaker")) == {("notes.md", None)}
    log = "\n".join(f"The wheel turned {n} times" for n in range(300))
    assert "\n".join(parts := column(read(log, "log.txt"), "text")) == log and 1900 < max(map(len, parts)) <= 2000


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.txt", "Staff\n\nsubject;predicate;object\nAda;livesIn;Oslo\n"),
        ("a.txt", "Name,Town\nAda,Oslo\n"),
        ("a.csv", "Ada lives in Oslo\n"),
        ("a.md", "| subject | predicate | object |\n"),
        ("a", "@prefix : <http://example.org/> ."),
        ("a", '{"subject": "Ada", "predicate": "said", "value": "Hi", "role": "user", "content": "Hi"}'),
        ("a", '{"type": "entity", "name": "Ada", "observations": []}\n{"type": "relation", "from": "a", "to": "b"}'),
        ("a", '{"claims": [{"subject": "Ada", "predicate": "said", "speaker": "Bo", "text": "Hi"}]}'),
        ("a", '[{"subjet": "Ada"}]'),
        ("a.txt", "\n"),
    ],
)
def test_files_of_claims_are_left_to_their_readers_even_when_faulty(tmp_path, name, text):
    (tmp_path / name).write_text(text)
    assert format_of(tmp_path / name) is None


def test_messages_whose_fields_are_mapped_are_claims():
    reading = ReadOptions(columns={"subject": "role", "value": "content"}, defaults={"predicate": "said"})
    assert format_of(SAMPLES / "messages.jsonl", None, reading) is None


def _places(value):
    for key, each in value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ():
        yield value, key
        yield from _places(each)


@settings(max_examples=80)
@given(st.sampled_from([name for name in FORMATS if ".json" in name]), st.data())
def test_a_field_of_the_wrong_type_never_crashes_a_reader(tmp_path_factory, name, data):
    text = (SAMPLES / name).read_text("utf-8")
    items = list(map(json.loads, text.splitlines())) if name.endswith("l") else [json.loads(text)]
    for holder, key in data.draw(st.lists(st.sampled_from(list(_places(items))), min_size=1, max_size=6)):
        holder[key] = data.draw(st.sampled_from([None, [], [[]], {}, 10**400, -1e18, float("nan"), True, "", "\0"]))
    (path := tmp_path_factory.getbasetemp() / name).write_text("\n".join(map(json.dumps, items)))
    with suppress(DoxaError):
        file = open_transcript(path, format_of(SAMPLES / name))
        format_of(path)
        assert all(
            row["text"].strip() for _, row in observation_rows(file, Attribution(), Threads(list, lambda _: ()), {})
        )


@pytest.fixture
def repository(tmp_path):
    return Repository(tmp_path / "mill")


def test_a_history_with_odd_names_a_rename_a_merge_and_a_rebase(read, repository):
    assert read(repository.path) == [] and "no commit yet" in read.file.notices["empty"]
    odd = ["\n:a", "-rf", 'a "b"\tc', "src/é 京.py"]
    repository.commit("Start\n\n:100644 looks like a file", *odd)
    repository.git("mv", "--", "-rf", "moved")
    repository.commit("wip")
    repository.git("checkout", "-b", "side")
    repository.commit("wip", "side.txt")
    rows = read(repository.path)
    assert column(rows, "text", "paths") == [
        ("Start\n\n:100644 looks like a file", odd),
        ("wip", ["-rf", "moved"]),
        ("wip", ["side.txt"]),
    ]
    assert set(column(rows, "speaker", "source", "session")) == {("Ada Example", "mill", None)}
    assert column(rows, "observedAt")[::2] == ["2024-03-15T09:00:00Z", "2024-03-15T09:00:00.000002Z"]
    assert rows[-1]["metadata"] == {"commit": repository.git("rev-parse", "HEAD").decode().strip()}

    repository.git("checkout", "main")
    repository.commit("")
    repository.git("rebase", "main", "side")
    assert column(read(repository.path), "text", "paths") == [("(no message)", None)]
    repository.git("checkout", "main")
    repository.git("merge", "--no-ff", "--no-commit", "side")
    repository.commit("Merge", "mended.txt")
    assert column(read(repository.path), "text", "paths") == [("Merge", ["mended.txt"])]
    assert format_of(repository.path / "src") == "document"


def test_a_shallow_clone_blames_no_commit_for_every_file(read, repository, tmp_path):
    for name in "abc":
        repository.commit(name, name)
    repository.git("clone", "--bare", "--depth=2", repository.path.as_uri(), tmp_path / "copy.git")
    assert column(read(tmp_path / "copy.git"), "text", "paths", "source") == [("b", None, "copy"), ("c", ["c"], "copy")]
    assert column(read(repository.path), "text") == ["a"]


def test_a_repositorys_settings_run_nothing_and_change_nothing(read, repository, tmp_path):
    (program := tmp_path / "program").write_text(f"#!/bin/sh\ntouch '{tmp_path}/ran'\n")
    program.chmod(0o755)
    (repository.path / ".gitattributes").write_text("* diff=own\n")
    repository.commit("Café", "a")
    signed = repository.git("cat-file", "commit", "HEAD").replace(
        b"\n\n", b"\ngpgsig -----BEGIN PGP SIGNATURE-----\n\n"
    )
    (tmp_path / "signed").write_bytes(signed)
    repository.git("reset", repository.git("hash-object", "-t", "commit", "-w", tmp_path / "signed").strip())
    for name in ("core.fsmonitor", "core.pager", "diff.external", "diff.own.textconv", "gpg.program"):
        repository.git("config", name, program)
    for setting in ("log.showSignature true", "log.showRoot false", "i18n.logOutputEncoding UTF-16", "color.ui always"):
        repository.git("config", *setting.split())
    assert column(read(repository.path), "text", "paths") == [("Café", [".gitattributes", "a"])]
    assert not (tmp_path / "ran").exists()


def test_content_may_stand_inside_a_message(read):
    lines = [{"role": role, "message": {"content": [{"type": "text", "text": role}]}} for role in ("user", "assistant")]
    assert column(read(lines), "text") == ["user", "assistant"]
