"""Text is read in the encoding that it was saved in, or in the one that is named."""

import json

import pytest

from doxa.core.charsets import decoded
from doxa.core.errors import DoxaError
from doxa.importer.readers.claim_formats import open_file
from doxa.ontology.files import read_ontology_file
from tests.support.conversations import SAMPLES, Reader
from tests.support.tables import read

CZECH = [("Jiří Dvořák", "Plzeň"), ("Věra Černá", "Přerov"), ("Zdeněk Růžička", "České Budějovice")]
HOMES = {
    "windows-1250": CZECH,
    "windows-1251": [("Иван Петров", "Москва"), ("Мария Иванова", "Новгород")],
    "windows-1252": [("José Muñoz", "A Coruña"), ("João Conceição", "São Paulo"), ("Hélène Lefèvre", "Besançon")],
    "cp932": [("山田さくら", "東京都"), ("佐藤ひろし", "さいたま市"), ("高橋みどり", "北海道")],
}
SYNTAXES = {
    "a.csv": lambda rows: "subject,predicate,object\n" + "".join(f"{a},livesIn,{b}\n" for a, b in rows),
    "a.json": lambda rows: json.dumps(
        [{"subject": a, "predicate": "livesIn", "object": b} for a, b in rows], ensure_ascii=False
    ),
    "a.ttl": lambda rows: "@prefix : <urn:x:> .\n" + "".join(f':a :livesIn "{a}", "{b}" .\n' for a, b in rows),
}


@pytest.mark.parametrize("name", SYNTAXES)
@pytest.mark.parametrize("encoding", HOMES)
def test_names_survive_a_legacy_encoding_and_a_warning_names_it(tmp_path, encoding, name):
    text = SYNTAXES[name](HOMES[encoding])
    assert read(tmp_path, text, name) == read(tmp_path, text.encode(encoding), name)
    file = open_file(tmp_path / name)
    assert f"read as {file.encoding}" in file.notices["encoding"]


def test_a_chat_and_an_ontology_are_decoded_likewise(tmp_path):
    texts = [f"{name}, {town}" for name, town in CZECH]
    chat = "".join(f"User: {text}\nAssistant: ok\n" for text in texts)
    assert [row["text"] for row in Reader(tmp_path)(chat.encode("cp1250"), "chat.txt")][::2] == texts
    (path := tmp_path / "a.ttl").write_bytes((turtle := SYNTAXES["a.ttl"](CZECH)).encode("cp1250"))
    warnings = []
    assert read_ontology_file(path, warnings.append) == turtle and "windows-1250" in warnings[0]
    assert read_ontology_file(path, warnings.append, "cp1252") != turtle and len(warnings) == 1


def test_a_named_encoding_overrides_and_must_fit(tmp_path):
    content = b"subject,predicate,object\nAda,livesIn,\xe8\x81\n"
    assert read(tmp_path, content, encoding="cp850")[0][2] == "Þü"
    assert not open_file(tmp_path / "claims.csv", "cp850").notices
    for encoding, saying in (("cp1252", "Line 2 is not valid windows-1252"), ("hex", "'hex' is unknown")):
        with pytest.raises(DoxaError, match=saying):
            read(tmp_path, content, encoding=encoding)


def test_a_stray_byte_in_utf_8_is_refused_and_garbles_nothing(tmp_path):
    with pytest.raises(DoxaError, match="Line 5 is not valid utf-8"):
        read(tmp_path, SYNTAXES["a.csv"](CZECH).encode() + b"Ren\xe9,livesIn,Oslo\n")


@pytest.mark.parametrize("text", ["C +AGE-x", "~{ab~}", "a\x1b$Bb\x1b(B"])
def test_ascii_is_never_taken_for_another_encoding(tmp_path, text):
    assert read(tmp_path, f"subject,predicate,value\na,b,{text}\n")[0][3] == text


def test_a_file_that_starts_as_ascii_is_utf_8_to_its_end(tmp_path):
    start = b"subject,predicate,value\n" + b"a,b,%b\n" % (b"x" * 9000) * 120
    assert read(tmp_path, start + "Zoë,b,c\n".encode())[-1][0] == "Zoë"
    with pytest.raises(DoxaError, match="Line 122 is not valid utf-8"):
        read(tmp_path, start + b"Zo\xeb,b,c\n")


def test_what_programs_write_is_unicode_so_a_bad_byte_is_damage(tmp_path):
    rows = Reader(tmp_path)((SAMPLES / "claude.jsonl").read_bytes().replace(b"Northwick", b"North\xe9wick"))
    assert "North\ufffdwick" in rows[0]["text"] and "Zoë" in rows[1]["text"]
    assert decoded("{ Zoë }".encode("utf-16")) == "{ Zoë }"
    for data in (b'{\n a(name: "Zo\xeb") }', b'{\n a(name: "Zo\xeb")}'):
        with pytest.raises(DoxaError, match="Line 2 is not valid utf-8"):
            decoded(data)
