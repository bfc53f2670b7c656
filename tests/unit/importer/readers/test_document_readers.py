"""From Markdown, PDF, docx and folders to parts that stand on their own. All samples are fiction."""

import zipfile

import pytest

from doxa.core import limits
from doxa.core.errors import DoxaError
from doxa.importer.locations import Kinship, kinship
from doxa.importer.readers.conversations.turns import Format
from doxa.importer.readers.documents.conversion import as_markdown
from doxa.importer.readers.documents.docx import read_docx
from doxa.importer.readers.documents.folders import files_in
from doxa.importer.readers.documents.front_matter import front_matter
from doxa.importer.readers.documents.opening import observed_format, open_observed
from doxa.importer.readers.documents.parts import blocks_of
from doxa.importer.readers.documents.pdf import read_pdf
from tests.support.conversations import SAMPLES, Reader
from tests.support.conversations import zipped as zip_of
from tests.support.documents import PASSWORD, PICTURE, docx, paragraph, pdf, table, words

HEADER = "| Name | Allergy |\n|---|:-:|"


def parts(text):
    lines = text.split("\n")
    return [part.text for block in blocks_of(lines, front_matter(lines)) for part in block.parts]


@pytest.fixture
def saved(tmp_path):
    def save(content, name="file"):
        (path := tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
        return path

    return save


@pytest.mark.parametrize(
    ("text", "last"),
    [
        ("# Guests\n\n## Ada\n\nRows.\n\nNo nuts.", "# Guests\n## Ada\n\nNo nuts."),
        ("# Guests\n\n## Ada\n\nRows.\n\n## Bo\nNo nuts.", "# Guests\n\n## Bo\nNo nuts."),
        ("## Ada\n\nRows.\n\n# Menu\n\nSoup.\n\nNo nuts.", "# Menu\n\nNo nuts."),
        ("Guests\n======\n\nAda\n---\nRows.\n\nNo nuts.", "# Guests\n## Ada\n\nNo nuts."),
        ("## C# ##\n\n```\n# code\n```\n\nNo nuts.", "## C#\n\nNo nuts."),
        ("**Ada**\n\nRows.\n\n**Bo**\n\n**Mind this!**\n\nNo nuts.", "**Bo**\n\nNo nuts."),
        ("---\ntitle: Ada: a guest\n---\nNo nuts.", "# Ada: a guest\n\nNo nuts."),
        ("Rows.\n\n---\n\nNo nuts.", "No nuts."),
    ],
)
def test_a_paragraph_keeps_the_headings_that_it_is_under(text, last):
    assert parts(text)[-1] == last


def test_each_row_of_a_table_keeps_the_header_however_long_the_table_is():
    rows = [f"| Guest {n} | walnuts |" for n in range(300)]
    found = parts("\n".join(["# Party", "", "Who comes:", "", HEADER, *rows, "That is all."]))
    assert found[0] == f"# Party\n\nWho comes:\n\n{HEADER}\n{rows[0]}" and found[-1] == "# Party\n\nThat is all."
    assert [each.split("\n")[-3:] for each in found[:-1]] == [[*HEADER.split("\n"), row] for row in rows]
    assert parts(f"## Gone\n## Party\n{HEADER}") == ["## Gone\n## Party", f"## Party\n\n{HEADER}"]


@pytest.mark.parametrize(
    ("text", "date", "kept"),
    [
        ("---\ndate: 2024-03-15\n---\n\nSoup.", "2024-03-15", ["Soup."]),
        ('\n--- \nDate: "15 March 2024" # a Friday\n...\nSoup.', "15 March 2024", ["Soup."]),
        ("+++\ndate = 2024-03-15T09:00:00Z\n+++\nSoup.", "2024-03-15T09:00:00Z", ["Soup."]),
        ("---\ntrip:\n  date: 2020-01-01\n---\nSoup.", None, ["---\ntrip:\n  date: 2020-01-01\n---", "Soup."]),
        ("date: 2024-03-15", None, ["date: 2024-03-15"]),
    ],
)
def test_front_matter_gives_the_date_and_is_kept_if_it_says_more(text, date, kept):
    assert (front_matter(text.split("\n")).date, parts(text)) == (date, kept)


def test_a_pdf_gives_headings_whole_paragraphs_and_tables(saved):
    first = words("Guests", 720, size=20) + words("Ada", 690, size=14) + words("She is aller-", 670)
    first += words("gic to walnuts.", 658) + words("She rows on the", 630) + words("1", 40)
    second = words("river every day.", 720) + "".join(f"72 {y} m 272 {y} l S\n" for y in (700, 680, 660))
    second += "".join(f"{x} 700 m {x} 660 l S\n" for x in (72, 172, 272))
    second += words("Name", 686, 76) + words("Seat", 686, 176) + words("Bo", 666, 76) + words("4", 666, 176)
    markdown, warnings = read_pdf(saved(pdf(first, second, PICTURE)))
    assert parts(markdown) == [
        "# Guests\n\n## Ada\n\nShe is allergic to walnuts.",
        "# Guests\n## Ada\n\nShe rows on the river every day.",
        "# Guests\n## Ada\n\n| Name | Seat |\n| --- | --- |\n| Bo | 4 |",
    ]
    assert warnings == ["No text was found on these pages, which are blank or scanned: 3."]


def test_a_damaged_page_of_a_pdf_is_named(saved):
    content = pdf("not packed", words("Soup.", 700)).replace(b"<< /Length 10 >>", b"<</Filter /Fl >>")
    assert read_pdf(saved(content)) == ("Soup.", ["These pages are damaged, so their text may be wrong or missing: 1."])


def test_a_docx_gives_headings_tables_and_tracked_changes_as_accepted(saved):
    inserted = "<w:ins><w:r><w:t>No_nu</w:t></w:r><w:r><w:rPr><w:b/></w:rPr><w:t>ts.</w:t></w:r></w:ins>"
    changed = f"<w:p><w:del><w:r><w:delText>Tea.</w:delText></w:r></w:del>{inserted}</w:p>"
    body = paragraph("Guests", "Titel"), paragraph("Ada", "Kop1"), changed, table(["Name", "Seat"], ["Bo", "4|5"])
    assert parts(read_docx(saved(docx(*body))).markdown) == [
        "# Guests\n\n## Ada\n\nNo_nuts.",
        "# Guests\n## Ada\n\n| Name | Seat |\n| --- | --- |\n| Bo | 4\\|5 |",
    ]


COMPOUND = b"\xd0\xcf\x11\xe0"
UNREADABLE = {
    "scanned": (read_pdf, pdf(PICTURE)),
    "encrypted with a password": (read_pdf, pdf(words("Soup.", 700), trailer=PASSWORD)),
    "damaged, or not a PDF": (read_pdf, pdf(words("Soup.", 700))[:90]),
    "blank or damaged": (read_pdf, pdf("")),
    "Pages in a PDF: 3": (read_pdf, pdf("", "", "")),
    "is encrypted": (read_docx, COMPOUND + "EncryptedPackage".encode("utf-16-le")),
    "old format": (read_docx, COMPOUND),
    "damaged, or not a docx": (read_docx, docx("<w:p>")),
    "has no text": (read_docx, docx()),
    "Bytes of XML": (read_docx, docx(paragraph("a" * 2000))),
}


@pytest.mark.parametrize("cause", UNREADABLE)
def test_a_file_that_cannot_be_read_is_refused_with_the_cause(saved, monkeypatch, cause):
    monkeypatch.setattr(limits, "PDF_PAGES", 2)
    monkeypatch.setattr(limits, "DOCX_XML_BYTES", 2000)
    read, content = UNREADABLE[cause]
    with pytest.raises(DoxaError, match=cause):
        read(saved(content))


def test_a_conversion_is_told_by_content_and_runs_apart_under_a_time_limit(saved, monkeypatch):
    path = saved(docx(paragraph("Zoë rows.")))
    assert open_observed(path, observed_format(path)).markdown == "Zoë rows."
    monkeypatch.setattr(limits, "DOCUMENT_SECONDS", 0)
    with pytest.raises(DoxaError, match="over the limit of 0 s"):
        as_markdown(path, "docx")


FOLDER = {"b/notes.md": b"Soup.", "a.txt": b"User: Hi\nAssistant: Hello", ".env.md": b"Key.", ".trash/x.md": b"Tea."}
FOLDER |= {"photo.png": b"\x89PNG", "package.json": b'{"name": "x"}', "empty.md": b"", "odd.md": b"\xef\xbb\xbfA\xff"}


@pytest.mark.parametrize("zipped", [False, True])
def test_a_folder_or_zip_skips_what_is_hidden_linked_or_unreadable_and_says_so(saved, tmp_path, zipped):
    outside, path = saved(b"Secret.", "outside/secret.md"), tmp_path / "vault"
    if zipped:
        with zipfile.ZipFile(path, "w") as archive:
            for name, content in FOLDER.items():
                archive.writestr(name, content)
            for name in ("link.md", "linked"):
                (link := zipfile.ZipInfo(name)).external_attr = 0o120777 << 16
                archive.writestr(link, str(outside))
    else:
        for name, content in FOLDER.items():
            saved(content, f"vault/{name}")
        (path / "link.md").symlink_to(outside)
        (path / "linked").symlink_to(outside.parent)
    folder = open_observed(path, observed_format(path))
    assert [(each.name, each.format) for each in files_in(folder)] == [("a.txt", "chat"), ("b/notes.md", "document")]
    assert folder.skipped == {"hidden": 2, "links": 2, "not a document or conversation": 2, "empty": 1, "unreadable": 1}
    assert "link.md, linked" in folder.notices["links"] and "Skipped odd.md" in str(folder.notices)


@pytest.mark.parametrize("zipped", [False, True])
def test_notes_beside_a_conversations_json_are_read_or_else_counted(saved, tmp_path, zipped):
    def written(files):
        paths = [saved(content, f"vault/{name}") for name, content in files.items()]
        return saved(zip_of(files)) if zipped else paths[0].parent

    files = {"conversations.json": (SAMPLES / "conversations.json").read_bytes(), "notes/a.md": b"Soup."}
    path, read = written(files), Reader(tmp_path)
    assert [each.format for each in files_in(open_observed(path, observed_format(path)))] == ["chatgpt", "document"]
    assert read(written(files | {"user.json": b"{}"})) and read.file.skipped["documents beside the export"] == 1


@pytest.mark.parametrize(
    "start", [f"|a|\n|{'-' * 900}|\n", f"-----BEGIN\n|{'a' * 900}|\n|-|\n"], ids=["rule", "header"]
)
def test_what_parts_repeat_counts_against_a_limit(monkeypatch, start):
    monkeypatch.setattr(limits, "DOCUMENT_CHARS", 10_000)
    assert parts(start + "|b|\n" * 5)
    with pytest.raises(DoxaError, match="Characters in its parts"):
        parts(start + "|b|\n" * 100)


def test_a_folder_with_nothing_to_read_or_too_much_is_refused(saved, monkeypatch):
    path = saved(b"Key.", "vault/.hidden.md").parent
    with pytest.raises(DoxaError, match=r"no document .* hidden: \.hidden\.md"):
        list(files_in(open_observed(path, Format.DOCUMENT)))
    saved(b"Soup.", "vault/a.md")
    monkeypatch.setattr(limits, "FOLDER_FILES", 0)
    with pytest.raises(DoxaError, match="Files in a folder: 1"):
        list(files_in(open_observed(path, Format.DOCUMENT)))


@pytest.mark.parametrize(
    ("own", "other", "expected"),
    [
        ("a/notes.md", "a/notes.md", Kinship.SAME),
        ("notes.md", "notes.md", Kinship.LIKELY),
        ("a/notes.md", "b/notes.md", Kinship.NAMESAKE),
        ("//desk/app/notes.md", "//laptop/app/notes.md", Kinship.LIKELY),
        ("//desk/app/notes.md", "notes.md", Kinship.LIKELY),
        ("//desk/old/app/notes.md", "//desk/app/notes.md", Kinship.NAMESAKE),
        ("//desk/bill-2.pdf", "//desk/bill-1.pdf", Kinship.RENAMED),
    ],
)
def test_what_two_locations_show_where_the_disk_cannot_be_seen(own, other, expected):
    assert kinship(own, other, local=False) is expected
