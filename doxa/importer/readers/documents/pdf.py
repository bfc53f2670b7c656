"""A PDF as Markdown. The library gives words and ruled tables; `pdf_layout` makes paragraphs and headings of them."""

from itertools import pairwise
from pathlib import Path
from typing import Any

import pdfplumber
from pdfminer import settings
from pdfminer.pdfdocument import PDFEncryptionError
from pdfminer.pdfexceptions import PDFException
from pdfminer.pdftypes import stream_value
from pdfplumber.page import Page

from doxa.core import limits
from doxa.core.errors import DoxaError, bad_input
from doxa.importer.readers.documents.conversion import Converted
from doxa.importer.readers.documents.pdf_layout import Line, Table, markdown_of

_WORDS: dict[str, Any] = {"use_text_flow": True, "x_tolerance_ratio": 0.15}
"""In the order in which they were written to the file, which unlike their place keeps columns apart."""
_CELL_GAP = 1.5
"""A gap of this many times the height of the letters lies between cells, not words."""
_UNMAPPED = "(cid:"
_NAMED_PAGES = 10


def read_pdf(path: Path) -> Converted:
    pages, unread, damaged, has_shapes = list[list[Line | Table]](), list[int](), list[int](), False
    try:
        with pdfplumber.open(path) as pdf:
            limits.at_most("Pages in a PDF", len(pdf.pages), limits.PDF_PAGES, "Split it.")
            for page in pdf.pages:
                if not _is_intact(page):
                    damaged.append(page.page_number)
                is_legible = sum(each["text"].startswith(_UNMAPPED) for each in page.chars) <= len(page.chars) / 2
                pages.append(items := _items(page) if is_legible else [])
                if not items or (page.images and sum(len(each.text) for each in items) < 20):
                    unread.append(page.page_number)
                has_shapes |= any(page.objects.values())
                page.close()
    except (DoxaError, MemoryError):
        raise
    except Exception as error:  # noqa: BLE001 - the library lets through whatever a damaged file causes
        cause = error.args[0] if error.args and isinstance(error.args[0], Exception) else error
        if isinstance(cause, MemoryError):
            raise cause from None
        if isinstance(cause, PDFEncryptionError):
            raise bad_input("It is encrypted with a password. Save a copy without one.") from None
        raise bad_input(f"It is damaged, or not a PDF ({str(cause)[:100]}). Save or download it again.") from None
    if not has_shapes or (damaged and len(unread) == len(pages)):
        raise bad_input("It is blank or damaged: nothing on its pages can be read. Save or download it again.")
    if len(unread) == len(pages) or not (markdown := markdown_of(pages)).strip():
        raise bad_input(
            "It has no text that can be read: it is scanned, or its letters are only shapes. Run OCR on it."
        )
    faults = {
        "No text was found on these pages, which are blank or scanned": [n for n in unread if n not in damaged],
        "These pages are damaged, so their text may be wrong or missing": damaged,
    }
    return Converted(markdown, [f"{fault}: {_listed(numbers)}." for fault, numbers in faults.items() if numbers])


def _listed(pages: list[int]) -> str:
    return ", ".join(map(str, pages[:_NAMED_PAGES])) + (" and more" if len(pages) > _NAMED_PAGES else "")


def _is_intact(page: Page) -> bool:
    """Unless it is strict, the library unpacks what it can of a damaged page and does not say so."""
    settings.STRICT = True
    try:
        for each in page.page_obj.contents:
            stream_value(each).get_data()
    except PDFException:
        return False
    finally:
        settings.STRICT = False
    return True


def _items(page: Page) -> list[Line | Table]:
    """A table stands where its first word does. A mere frame around text is none."""
    tables = [each for each in page.find_tables() if len(each.rows) > 1 and len(each.columns) > 1]
    items, placed, words = list[Line | Table](), set[int](), list[dict[str, Any]]()
    for word in page.extract_words(return_chars=True, **_WORDS):
        x, y = (word["x0"] + word["x1"]) / 2, (word["top"] + word["bottom"]) / 2
        boxes = (each.bbox for each in tables)
        inside = next(
            (n for n, (x0, top, x1, bottom) in enumerate(boxes) if x0 <= x <= x1 and top <= y <= bottom), None
        )
        if words and (inside is not None or not _shares_line(words[-1], word)):
            items.append(_line(words))
            words = []
        if inside is None:
            words.append(word)
        elif inside not in placed:
            placed.add(inside)
            items.append(Table([[cell or "" for cell in row] for row in tables[inside].extract(**_WORDS)]))
    return [*items, _line(words)] if words else items


def _shares_line(before: dict[str, Any], word: dict[str, Any]) -> bool:
    overlap = min(before["bottom"], word["bottom"]) - max(before["top"], word["top"])
    return bool(overlap > min(before["height"], word["height"]) / 3)


def _line(words: list[dict[str, Any]]) -> Line:
    chars = [char for word in words for char in word["chars"]]
    size = sorted(round(each["size"], 1) for each in chars)[len(chars) // 2]
    cells = [words[0]["text"]]
    for before, word in pairwise(words):
        if word["x0"] - before["x1"] > _CELL_GAP * size:
            cells.append(word["text"])
        else:
            cells[-1] += f" {word['text']}"
    is_bold = all("bold" in str(each["fontname"]).lower() for each in chars)
    return Line(cells, words[0]["top"], words[0]["x0"], words[-1]["x1"], size, is_bold)
