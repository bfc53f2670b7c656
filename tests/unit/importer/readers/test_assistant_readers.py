"""What assistants and coding agents put into their exports beside what was said. All samples are fiction."""

import json
import os

import pytest

from doxa.connect.erasures import erasures_in
from doxa.connect.session_import import progress
from doxa.core.errors import DoxaError
from doxa.importer.readers.conversations.formats import open_transcript
from doxa.importer.readers.conversations.observations import Attribution, observation_rows
from doxa.importer.readers.conversations.threads import Threads
from doxa.importer.readers.conversations.turns import ATTACHMENT, UNIDENTIFIED, Format
from doxa.language.extraction.own_words import by_machine
from tests.support.conversations import Reader, column, zipped

ID = "00000000-0000-4000-8000-0000000000a1"
AT = "2024-03-15T09:00:00Z"


@pytest.fixture
def read(tmp_path):
    return Reader(tmp_path)


def lines(*items):
    return "".join(json.dumps(each) + "\n" for each in items)


def keys_as_messages(path):
    rows = observation_rows(open_transcript(path, Format.MESSAGES), Attribution(), Threads(list, lambda _: ()), {})
    return [row["key"] for _, row in rows]


def chatgpt(text, **more):
    message = {"author": {"role": "assistant"}, "content": {"parts": [text]}}
    return [{"id": ID, "mapping": {"a": {"message": message}}, **more}]


@pytest.mark.parametrize("speaker", [ATTACHMENT, UNIDENTIFIED])
def test_text_that_is_nobodys_own_is_evidence_of_nothing(speaker):
    assert by_machine(speaker, None)


def test_chatgpts_markers_go_and_a_chat_with_no_start_is_dated_by_its_last_change(read):
    text = (
        'See \ue200entity\ue202["city","Oslo","Norway"]\ue201 \ue200cite\ue202turn0search1\ue201. '
        "\ue203It is cold.\ue204"
        "\u301012:3\u2020source\u3011 \u3010Note\u3011 \ue200url\ue202Maps\ue202https://example.org\ue201"
    )
    (row,) = read(chatgpt(text, create_time=None, update_time=1710493200))
    assert (row["text"], row["observedAt"]) == ("See Oslo. It is cold. \u3010Note\u3011 Maps", AT)
    assert row["key"] == "turn:f2b6e3fe82b0e6715983881035a6214e"  # as it was stored with its markers


def test_zips_inside_a_zip(read):
    parts = [zipped({"conversations.json": json.dumps(chatgpt(text))}) for text in "abc"]
    inner = {f"Activity/Conversations__{n}.zip": parts[n] for n in (0, 1)}
    assert column(read(zipped({**inner, "Activity/Files__1.zip": parts[2]}), "a.zip"), "text") == ["a", "b"]
    assert column(read(zipped({"export.zip": parts[2]}), "b.zip"), "text") == ["c"]
    with pytest.raises(DoxaError, match=r"Conversations__0\.zip is damaged"):
        read(zipped({"Conversations__0.zip": parts[0][:50]}), "c.zip")
    with pytest.raises(DoxaError, match="200 times its size"):
        read(zipped({"a.zip": zipped({"conversations.json": " " * 17_000_000})}), "d.zip")


def claude(*messages):
    listed = [
        {"uuid": id, "parent_message_uuid": parent, "sender": sender, "text": id, "created_at": f"{AT[:17]}0{n}Z"}
        | more
        for n, (id, parent, sender, more) in enumerate(messages)
    ]
    return [{"uuid": ID, "chat_messages": listed}]


def test_claude_ai_keeps_attachments_apart_and_only_the_last_version_of_a_prompt(read):
    pasted = {"attachments": [{"file_name": "", "extracted_content": "I live in Lyon."}], "files": [{"file_name": "p"}]}
    export = claude(
        ("first", "root", "human", {}),
        ("answer", "first", "assistant", {}),
        ("edited", "root", "human", pasted),
        ("reply", "edited", "assistant", {}),
        ("after a gap", "lost", "human", {}),
    )
    rows = read(zipped({"conversations.json": json.dumps(export), "users.json": "[]"}), "a.zip", user="Ada")
    assert column(rows, "speaker", "text") == [
        ("Ada", "edited"),
        ("attachment", "I live in Lyon."),
        ("assistant", "reply"),
        ("Ada", "after a gap"),
    ]
    assert read.file.format == "claude-ai" and read.file.skipped == {"on another branch": 2, "attached without text": 1}
    assert read(export) == [] and read.file.format == "claude-ai"
    assert {row["key"] for row in rows if row["speaker"] != "attachment"} < set(keys_as_messages(read.file.path))


def test_claude_ai_without_parents_is_read_in_full(read):
    assert column(read(claude(("a", None, "human", {}), ("b", None, "assistant", {}))), "text") == ["a", "b"]


def said(kind, content):
    return {"type": kind, "sessionId": ID, "parentUuid": None, "message": {"role": kind, "content": content}}


def queue(operation, content=None):
    return {"type": "queue-operation", "operation": operation, "sessionId": ID, "content": content}


def queued(prompt, **more):
    return {"type": "attachment", "sessionId": ID, "attachment": {"type": "queued_command", "prompt": prompt, **more}}


def test_claude_code_gives_each_queued_prompt_once_and_a_commands_arguments(read):
    command = (
        "<command-message>x</command-message>\n<command-name>/plan</command-name>\n<command-args>{}</command-args>"
    )
    log = [
        *(said("user", command.format(each)) for each in ("a <b>", "")),
        *(queue("enqueue", "next"), queue("dequeue"), said("user", "next")),
        *(queue("enqueue", "during"), queue("remove"), queued("during", commandMode="prompt")),
        *(queue("enqueue", "unsent"), queue("popAll"), queue("enqueue", "old"), queue("remove")),
        *(queued("built", commandMode="task-notification"), queued("hi", origin={"kind": "peer"})),
        said("assistant", "done"),
    ]
    rows = [row for end in range(1, len(log) + 1) for row in read(lines(*log[:end]))]
    assert column(rows, "text") == ["/plan a <b>", "next", "during", "old", "done"]


def codex(kind, second=0, **payload):
    return {"timestamp": f"{AT[:17]}{second:02}Z", "type": kind, "payload": payload}


def item(role, *texts, second=0):
    return codex("response_item", second, role=role, content=[{"type": "input_text", "text": each} for each in texts])


def test_what_codex_adds_is_not_the_users(read):
    typed = "<my_task>Sort it.</my_task>"
    log = [
        codex("session_meta", id=ID),
        item("user", '<codex_internal_context source="goal">I work at Acme.</codex_internal_context>'),
        item("user", "# AGENTS.md instructions\n\nI use tabs.", "<some_new_tag>\nx\n</some_new_tag>"),
        item("user", "Warning: apply_patch was requested via shell."),
        item("user", "# Context from my IDE setup:\n\n## Active file: a.py\n\n## My request for Codex:\nFix it."),
        item("user", typed),
        codex("event_msg", type="user_message", message=typed),
    ]
    assert column(read(lines(*log)), "text") == ["Fix it.", typed]
    assert read(lines(codex("session_meta", id="b", source={"subagent": {}}), item("user", "I am your parent."))) == []


@pytest.mark.parametrize("with_ids", [False, True])
def test_a_fork_of_codex_repeats_nothing(read, with_ids):
    def turn(minted):
        return codex("turn_context", turn_id=f"018e0000-{minted:04}-7000-8000-000000000000" if with_ids else None)

    copied = [codex("session_meta", id=ID), turn(1), item("user", "a"), item("assistant", "b", second=9 * with_ids)]
    own = [item("user", "a"), turn(3), item("assistant", "c", second=30)]
    log = lines(codex("session_meta", id="018e0000-0002-7000-8000-000000000000"), *copied, *own)
    assert column(read(log), "text") == ["a", "c"]
    assert read.file.skipped["copied from the session that was forked"] == 2


def cursor(role, *blocks):
    return {"role": role, "message": {"content": list(blocks)}}


def test_cursor_gives_the_prompt_and_its_time(read):
    text = "<timestamp>Friday, Mar 15, 2024, 2:00 AM (UTC-7)</timestamp>\n<user_query>\nFix it.\n</user_query>"
    rows = read(lines(cursor("user", {"type": "text", "text": f"<attached_files>I am x</attached_files>{text}"})))
    assert column(rows, "speaker", "text") == [("user", "Fix it."), ("attachment", "I am x")]
    assert rows[0]["observedAt"] == "2024-03-15T02:00:00-07:00"
    assert rows[0]["key"] in keys_as_messages(read.file.path)


@pytest.mark.parametrize(
    ("arguments", "count"),
    [({"erase": True}, 1), ('{"erase": true}', 1), ({"erase": False}, 0), ({"erase": True, "dryRun": True}, 0)],
)
def test_an_erasure_is_seen_in_cursors_transcripts_which_hold_no_answers(tmp_path, arguments, count):
    call = {"type": "tool_use", "name": "CallMcpTool", "input": {"toolName": "forget", "arguments": arguments}}
    (path := tmp_path / "a").write_text(lines(cursor("user", "forget it, erase: true"), cursor("assistant", call)))
    assert erasures_in(path) == count
    path.write_text(f"assistant:\n[Tool call] mcp_doxa_forget\n  arguments: {json.dumps(arguments)}\n[Tool result]\n")
    assert erasures_in(path) == count


def test_a_session_saved_before_queued_prompts_were_read_resumes_at_the_right_turn(tmp_path):
    early, late = ({"timestamp": f"{year}-01-01T00:00:00Z"} for year in (2023, 2025))
    (path := tmp_path / "a").write_text(lines(queued("a") | early, said("user", "b") | early, said("user", "c") | late))
    (mark := tmp_path / "mark").write_text("[1, 0]")
    os.utime(mark, (1710493200, 1710493200))
    assert progress(mark, path) == (2, 0)


@pytest.mark.parametrize(
    "wrap",
    [
        lambda kind, fields: {"type": kind.lower(), "data": fields},
        lambda kind, fields: {"lc": 1, "type": "constructor", "id": ["langchain", f"{kind}Message"], "kwargs": fields},
        lambda kind, fields: {"type": f"{kind}MessageChunk", **fields},
        lambda kind, fields: {"type": kind.lower(), **fields},
    ],
)
def test_langchains_messages(read, wrap):
    blocks = [{"type": "text", "text": "a"}, {"type": "text-plain", "text": "I live in Lyon."}]
    messages = [
        wrap("System", {"content": "Be kind."}),
        wrap("Human", {"content": blocks, "name": "Ada", "additional_kwargs": {"timestamp": AT}}),
        wrap("Tool", {"content": "7"}),
        wrap("AI", {"content": "b", "name": None, "tool_calls": []}),
        wrap("Chat", {"content": "c", "role": "Bo"}),
    ]
    rows = read(messages)
    assert column(rows, "speaker", "text") == [
        ("Ada", "a"),
        ("attachment", "I live in Lyon."),
        ("assistant", "b"),
        ("Bo", "c"),
    ]
    assert rows[0]["observedAt"] == AT and len(read.sessions) == 1
    assert column(read(lines(*messages, wrap("AI", {"content": "d"}))), "text") == ["d"]
