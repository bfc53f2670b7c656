"""Which stored document a file continues, and what it outdates there. All samples are fiction."""

import platform

import pytest

from doxa.importer.edits import edit_of
from doxa.importer.readers.conversations.observations import Attribution
from doxa.importer.readers.conversations.turns import Format
from doxa.importer.readers.documents.opening import open_observed
from doxa.importer.stored_documents import StoredDocuments

PARTS = [f"Paragraph {n}." for n in range(6)]


@pytest.fixture
def rows():
    return []


@pytest.fixture
def edit(tmp_path, rows):
    """Gives how many parts it adds to `rows`, and how many it takes out."""

    def edit(parts, name="notes.md", piped=False):
        (path := tmp_path / name).write_text("\n\n".join(parts))
        stored = StoredDocuments(
            lambda: {each["session"] for each in rows},
            lambda session: [each for each in rows if each["session"] == session],
            lambda _: [],
        )
        found = edit_of(open_observed(path, Format.DOCUMENT, name="stdin" if piped else None), Attribution(), stored)
        rows.extend(row | {"id": row["key"], "undated": True, "staleSince": None} for _, row in found.rows)
        return len(found.rows), len(found.removed)

    return edit


def test_an_excerpt_outdates_nothing_unless_it_is_at_the_documents_path(edit):
    edit(PARTS, piped=True)
    assert (edit(PARTS[:2], piped=True), edit(PARTS[:3], piped=True)) == ((0, 0), (0, 3))
    edit(PARTS[::-1])
    assert edit(PARTS[:2]) == (0, 4)


def test_a_renamed_file_is_found_again_when_its_first_paragraph_changes(edit, tmp_path):
    edit(PARTS, "draft.md")
    (tmp_path / "draft.md").unlink()
    assert edit([*PARTS, "More."], "plan.md") == (1, 0)
    assert edit(["First.", *PARTS[1:], "Less."], "plan.md") == (2, 1)


def test_a_part_shows_its_files_name_but_no_host_or_folder(edit, rows, tmp_path):
    edit(PARTS)
    *hashes, name = rows[0]["metadata"]["file"].lstrip("/").split("/")
    assert name == "notes.md" and {platform.node(), *tmp_path.parts}.isdisjoint(hashes)
