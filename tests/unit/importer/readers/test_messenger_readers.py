"""Chats between people: WhatsApp, Slack, meetings and pasted text. All samples are fiction."""

import json
import zipfile

import pytest

from doxa.core.errors import DoxaError
from doxa.importer.options import CHOICES
from doxa.importer.readers.conversations.formats import format_of, open_transcript, read_conversations
from doxa.importer.readers.conversations.turns import Format
from tests.support.conversations import Reader, column, zipped


@pytest.fixture
def read(tmp_path):
    return Reader(tmp_path)


def android(*messages):
    return "".join(f"{day}, 09:{n:02} - {said}\n" for day, n, said in messages)


def test_every_format_can_be_named():
    assert set(CHOICES["format"]) == {"claims", *Format}


@pytest.mark.parametrize(
    "header",
    [
        "15/03/2024, 21:05 - ",
        "3/15/24, 9:05\u202fPM - ",
        "[3/15/24, 9:05:00\u202fPM] ",
        "[15.03.24, 21:05:00] ",
        "15/3/24, 9:05\xa0p.\xa0m. - ",
        "15-03-2024 21:05 - ",
        "15.3.2024 klo 21.05 - ",
        "2024-03-15, 9:05 p.m. - ",
        "2024/3/15 下午9:05 - ",
        "\u200f١٥\u200f/٣\u200f/٢٠٢٤، ٩:٠٥ م - ",
        "[21:05, 15/03/2024] ",
    ],
)
def test_whatsapp_in_the_forms_of_phones_and_countries(read, header):
    rows = read(f"{header}Zoë 🐝: Two things:\nNote: tea\n\njam\n{header}\u202a+44 7700 900123\u202c: ok\n", "a.txt")
    assert read.file.format == "whatsapp"
    assert column(rows, "speaker", "text", "observedAt") == [
        ("Zoë 🐝", "Two things:\nNote: tea\n\njam", "2024-03-15T21:05:00Z"),
        ("+44 7700 900123", "ok", "2024-03-15T21:05:00.000001Z"),
    ]


def test_what_whatsapp_writes_itself_is_nobodys_message(read):
    lines = [
        "Messages and calls are end-to-end encrypted.",
        'Ada created group "Trip: May"',
        "Ada: <Media omitted>",
        "Claude: IMG-1.jpg (file attached)\nMy hive",
        "Ada added Bo",
        "Bo: This message was deleted",
        "Bo: At 10:30 <This message was edited>",
    ]
    rows = read(android(*(("15/03/2024", n, line) for n, line in enumerate(lines))), "a.txt")
    assert column(rows, "speaker", "text") == [("Claude", "My hive"), ("Bo", "At 10:30")]
    assert read.file.skipped == {"system or tool": 3, "without text": 2}
    at = "[15.03.24, 09:00:00]"
    ios = (
        f"{at} Reise: \u200eNachrichten sind verschlüsselt.\n\u200e{at} Ada: \u200eBild weggelassen\n"
        f"\u200e{at} ~\u202fBo: Mein Hund \u200e<Anhang: 1.jpg>\n"
        f"{at} Ada: Ja \u200e<Diese Nachricht wurde bearbeitet.>\n"
        f"\u200e{at} Ada: plan.pdf • \u200e2 Seiten \u200eDokument weggelassen\n"
    )
    assert column(read(ios, "_chat.txt"), "speaker", "text") == [("Bo", "Mein Hund"), ("Ada", "Ja")]


@pytest.mark.parametrize("said", ["Dinner at 19.30 (my place)", "Try booking.com (much cheaper)", "<big hug>"])
def test_a_message_that_looks_like_an_attachment_is_kept(read, said):
    text = android(("15/03/2024", 0, f"Ada: {said}"), ("15/03/2024", 1, "Bo: IMG-20240315-WA0001.jpg (bifogad fil)"))
    assert column(read(text, "a.txt"), "text") == [said]


def test_a_caption_that_looks_like_a_files_name_is_kept(read):
    said = ["See you at 10.30 \u200eimage omitted", "Try booking.com \u200e<attached: 1.jpg>"]
    said += ["My plan.txt \u200e<attached: 2-My plan.txt>", "plan.txt \u200edocument omitted"]
    said += ["plan.pdf \u2022 \u200e2 pages \u200e<attached: 3-plan.pdf>", "\u200e<attached: 4.jpg>"]
    rows = read("".join(f"\u200e[15.03.24, 09:00:00] Ada: {each}\n" for each in said), "_chat.txt")
    assert column(rows, "text") == ["See you at 10.30", "Try booking.com"]


def test_colour_codes_do_not_hide_where_a_message_starts(read):
    text = "15/03/2024, 09:00 - Ada: Where?\n\x1b[32m15/03/2024, 09:01 - \x1b[1mBo\x1b[0m: In Oslo.\x1b[0m"
    assert column(read(text, "a.txt"), "speaker", "text") == [("Ada", "Where?"), ("Bo", "In Oslo.")]


def test_a_title_above_a_chat_and_stray_spaces_cost_no_speaker_or_time(read):
    rows = read("My chat\n\n3/15/24,  9:00 AM - Ada: a\n3/15/24 , 9:01 AM - Bo: b", "a.txt")
    assert column(rows, "speaker", "text") == [("unidentified", "My chat"), ("Ada", "a"), ("Bo", "b")]
    assert rows[2]["observedAt"] == "2024-03-15T09:01:00Z"


def test_messages_pasted_into_whatsapp_are_not_the_senders(read):
    pasted = "[08:00, 14/03/2024] Cy: I live in Lyon."
    rows = read(android(("15/03/2024", 0, f"Ada: Look\n{pasted}"), ("15/03/2024", 1, "Bo: Oh")), "a.txt")
    assert column(rows, "speaker", "text") == [("Ada", "Look"), ("attachment", pasted), ("Bo", "Oh")]


@pytest.mark.parametrize(
    ("days", "order", "first"),
    [
        (["03/04/24", "13/04/24"], None, "2024-04-03"),
        (["03/04/24", "03/13/24"], None, "2024-03-04"),
        (["11/03/24", "02/04/24"], None, "2024-03-11"),
        (["04/04/24", "04/04/24"], None, "2024-04-04"),
        (["03/04/24", "04/04/24"], "mdy", "2024-03-04"),
        (["03/04/24", "04/04/24"], None, "either way round"),
        (["13/04/24", "04/14/24"], None, "no such day"),
        (["03/04/24", "13/04/24"], "mdy", "on line 2 as mdy"),
        (["24/03/15", "24/03/16"], None, "year could be first"),
    ],
)
def test_the_order_of_day_and_month_comes_from_the_whole_chat_or_is_asked_for(tmp_path, days, order, first):
    (path := tmp_path / "a.txt").write_text(android(*((day, 0, "Ada: hi") for day in days)))
    file = open_transcript(path, format_of(path))
    file.date_order = order
    if first[0].isdigit():
        assert next(read_conversations(file)).turns[0].at == file.time(f"{first}T09:00Z", None)
    else:
        with pytest.raises(DoxaError, match=first):
            list(read_conversations(file))


def test_a_later_export_adds_only_what_is_new_even_if_it_starts_later(read):
    said = [("15/03/2024", n, f"{('Ada', 'Bo')[n % 2]}: number {n}") for n in range(20)]
    assert len(read(android(*said[:8]), "WhatsApp Chat with Bo.txt")) == 8
    export = zipped({"_chat.txt": android(*said[:10]), "notes.txt": "Hi", "1.jpg": b"\xff", "sent.zip": b"PK"})
    assert column(read(export, "WhatsApp Chat - Bo.zip"), "text") == ["number 8", "number 9"]
    assert len(read(android(*said[8:]), "WhatsApp Chat with Bo (1).txt")) == 10 and len(read.sessions) == 1
    assert len(read(android(said[0], ("15/03/2024", 1, "Cy: Who?")), "WhatsApp Chat with Cy.txt")) == 2


def test_every_chat_in_a_zip_is_read_and_its_other_files_are_counted(read):
    chats = {f"WhatsApp Chat with {name}.txt": android(("15/03/2024", 0, f"{name}: hi")) for name in ("Bo", "Cy")}
    assert column(read(zipped({**chats, "1.jpg": b"\xff"}), "a.zip"), "speaker") == ["Bo", "Cy"]
    assert read.file.skipped == {"other files in the zip": 1} and len(read.sessions) == 2


def slack(user, second, text, **more):
    return {"type": "message", "user": user, "ts": f"{1710493200 + second}.000100", "text": text, **more}


def test_a_slack_export_as_a_file_a_zip_and_a_folder(read, tmp_path):
    day = [
        slack("U1", 0, "<@U1> has joined the channel", subtype="channel_join"),
        slack("U1", 1, "<@U2> see <#C1|mill> &amp; <https://example.org/a|this> &lt;3"),
        slack("U2", 2, "", attachments=[{"author_name": "Cy", "text": "I live in Lyon."}], files=[{"name": "a.png"}]),
        slack("U9", 3, "I am done.", bot_id="B1", bot_profile={"name": "Builder"}),
        slack("U3", 4, "ok", user_profile={"real_name": "Di Guest"}),
    ]
    users = [{"id": "U1", "profile": {"real_name": "Ada Example"}}, {"id": "U2", "name": "bo"}]
    files = {"users.json": json.dumps(users), "channels.json": "[]", "general/2024-03-15.json": json.dumps(day)}
    rows = read(zipped(files), "export.zip")
    assert column(rows, "speaker", "text", "metadata") == [
        ("Ada Example", "@bo see #mill & this (https://example.org/a) <3", None),
        ("attachment", "I live in Lyon.", {"title": "Cy"}),
        ("Builder", "I am done.", {"role": "assistant"}),
        ("Di Guest", "ok", None),
    ]
    assert (rows[0]["session"], rows[0]["observedAt"]) == ("#general", "2024-03-15T09:00:01.000100Z")
    assert read.file.skipped == {"system or tool": 1, "attached without text": 1}
    assert read(day, "one.json") == [] and "U1 has no name" in read.file.notices["unnamed"]
    with zipfile.ZipFile(tmp_path / "export.zip") as archive:
        archive.extractall(folder := tmp_path / "export")
    (folder / "users.json").write_text(json.dumps([users[0] | {"profile": {"real_name": "Ada Wed"}}]))
    assert read(folder) == [] and read.file.format == "slack"
    (later := folder / "general/2024-03-16.json").write_text(json.dumps([slack("U1", 86400, "ok")]))
    assert column(read(later), "speaker", "session") == [("Ada Wed", "#general")]


def test_people_in_slack_who_share_a_name_stay_apart(read):
    users = [{"id": id, "name": id.lower(), "real_name": "Bo Li"} for id in ("U1", "U2")]
    day = [slack("U1", 0, "a"), slack("U2", 1, "b")]
    export = zipped({"x/users.json": json.dumps(users), "x/mill/2024-03-15.json": json.dumps(day)})
    assert column(read(export, "a.zip"), "speaker") == ["Bo Li (u1)", "Bo Li (u2)"]


@pytest.mark.parametrize("header", ["{}  {}", "{}\n\xa0\xa0{}", "{} [{}]", "{}\n:house:\n  {}", "{}\xa0\xa0{}"])
def test_a_paste_from_slack(read, header):
    text = (
        f"{header.format('Ada Example', '9:00 AM')}\nI keep bees.\nSee you at 9:30 AM\n:+1:\n2\n\n9:01\nTwo (edited)\n"
        f"3 replies\n\nMarch 16th, 2024\n\n{header.format('bo', '1:02 PM')}\nWhen?\n\n"
        f"{header.format('Ada Example', '1:03 PM')}\nMonday\n"
    )
    rows = read(text, "paste.txt")
    assert column(rows, "speaker", "text") == [
        ("Ada Example", "I keep bees.\nSee you at 9:30 AM"),
        ("Ada Example", "Two"),
        ("bo", "When?"),
        ("Ada Example", "Monday"),
    ]
    assert (rows[0]["metadata"], rows[2]["observedAt"]) == ({"time": "9:00 AM"}, "2024-03-16T13:02:00Z")
    assert column(read(f"{text}\n{header.format('bo', '1:04 PM')}\nok", "paste.txt"), "text") == ["ok"]


def test_in_a_thread_from_slack_one_messages_day_is_not_the_nexts(read):
    rows = read("Ada  Mar 15th, 2024 at 9:00 AM\nI see\nBo  9:30 AM\nWhy?", "paste.txt")
    assert (rows[0]["observedAt"], rows[1]["metadata"]) == ("2024-03-15T09:00:00Z", {"time": "9:30 AM"})


def test_a_meeting_has_its_speakers_and_whole_sentences(read):
    cues = ["<v Ada &amp; Co>I live\nin</v>", "<v Ada &amp; Co>Northwick.</v>\n<v.loud Bo>Note: <b>no</b>.", "I left."]
    text = "WEBVTT\n\nNOTE x\n\n" + "".join(f"{n}\n00:0{n}.500 --> 00:09.000\n{cue}\n\n" for n, cue in enumerate(cues))
    rows = read(text, "GMT20240315-090000_Recording.vtt")
    assert column(rows, "speaker", "text", "observedAt") == [
        ("Ada & Co", "I live in Northwick.", "2024-03-15T09:00:00.500000Z"),
        ("Bo", "Note: no.", "2024-03-15T09:00:01.500000Z"),
        ("unidentified", "I left.", "2024-03-15T09:00:02.500000Z"),
    ]
    assert read(text, "renamed.vtt") == []
    rows = read("WEBVTT\n\n00:01.000 --> 00:02.000\nLi, Bo (he/him): Hi\n\n00:03.000 --> 00:04.000\nAda: Yes\n", "b")
    assert column(rows, "speaker", "text", "observedAt", "metadata") == [
        ("Li, Bo (he/him)", "Hi", None, {"offset": "00:00:01.000"}),
        ("Ada", "Yes", None, {"offset": "00:00:03.000"}),
    ]


@pytest.mark.parametrize(
    ("cue", "turns"),
    [
        ("Ada: Where?\nBo: In\nOslo.", [("Ada", "Where?"), ("Bo", "In Oslo.")]),
        ("ADA: Where?\n>> In Oslo.", [("ADA", "Where?"), ("unidentified", ">> In Oslo.")]),
        ("ADA: Listen.\nHere is the plan: tea.", [("ADA", "Listen. Here is the plan: tea.")]),
        ("Ada: Listen.\nHere is the plan: tea.", [("Ada", "Listen. Here is the plan: tea.")]),
    ],
)
def test_a_line_of_a_cue_may_start_another_speakers_turn(read, cue, turns):
    assert column(read(f"WEBVTT\n\n00:01.000 --> 00:02.000\n{cue}\n", "a.vtt"), "speaker", "text") == turns


def test_a_chat_with_non_breaking_spaces(read):
    rows = read("[2024-03-15 09:00] Ada Li: I see\n[2024-03-15 09:01] Bo: ok".replace(" ", "\xa0"), "a.txt")
    assert column(rows, "speaker", "text", "observedAt") == [
        ("Ada Li", "I\xa0see", "2024-03-15T09:00:00Z"),
        ("Bo", "ok", "2024-03-15T09:01:00Z"),
    ]


@pytest.mark.parametrize(
    ("text", "format"),
    [
        ("User: the account that runs it.\n\n## Setup\n\nI use Postgres.", "document"),
        ("User: admin\n\nI work at Tarn Mill, and wrote this for you.", "document"),
        ("# Prompts\n\nWrite them like this:\n\nUser: I live in Lyon.\nAssistant: Noted.\n\nThat is all.", "document"),
        ("# Roles\n\nThere are two roles.\n\nUser: reads.\n\n## More\n\nAgent: writes.\nUser: pays.", "document"),
        ("Opening Remarks  9:00 AM\nBy the chair.\n\nCoffee Break  9:30 AM\nIn the hall.", "document"),
        ("15/03/2024 09:00:00 - INFO: started\n15/03/2024 09:00:01 - INFO: stopped", "document"),
        ("Saved from my phone.\n\nUser: a\nAssistant: b\n\n## Plan\nUser: c\nAssistant: d", "chat"),
        ("You are a helpful assistant.\n\nUser: a\nAssistant: b", "chat"),
        ("15/03/2024, 09:00 - User: a\n15/03/2024, 09:01 - Assistant: b", "chat"),
    ],
)
def test_what_only_looks_like_a_chat(tmp_path, text, format):
    (path := tmp_path / "a.md").write_text(text)
    assert format_of(path) == format
