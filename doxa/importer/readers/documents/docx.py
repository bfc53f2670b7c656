"""A Word document as Markdown, with its tracked changes accepted."""

import zipfile
from pathlib import Path

import mammoth
from bs4 import BeautifulSoup
from markdownify import MarkdownConverter

from doxa.core import limits
from doxa.core.errors import DoxaError, bad_input
from doxa.importer.readers.documents.conversion import Converted

_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"
"""How the old format starts, and also the wrapper of an encrypted docx."""
_STYLES = "\n".join(
    [
        "p[style-name='Title'] => h1:fresh",
        *(f"p[style-name='Heading {n}'] => h{min(n + 1, 6)}:fresh" for n in range(1, 7)),
    ]
)
"""Headings are one level down, so that the title stays above them."""


def read_docx(path: Path) -> Converted:
    with path.open("rb") as stream:
        if stream.read(4) == _COMPOUND_FILE:
            if "EncryptedPackage".encode("utf-16-le") in stream.read():
                raise bad_input("It is encrypted with a password. Save a copy without one.")
            raise bad_input("It is in Word's old format, doc. Save it as docx.")
        try:
            with zipfile.ZipFile(stream) as archive:
                size = sum(each.file_size for each in archive.infolist() if each.filename.endswith((".xml", ".rels")))
            limits.at_most("Bytes of XML in a docx, unpacked", size, limits.DOCX_XML_BYTES, "Split it.")
            html = mammoth.convert_to_html(
                stream, style_map=_STYLES, include_embedded_style_map=False, convert_image=lambda _: []
            ).value
        except (DoxaError, MemoryError):
            raise
        except Exception as error:  # noqa: BLE001 - the library lets through whatever a damaged file causes
            raise bad_input(f"It is damaged, or not a docx ({str(error)[:100]}). Save it again from Word.") from None
    markdown = _as_markdown(BeautifulSoup(html, "html.parser"))
    if not markdown.strip():
        raise bad_input("It has no text. If it holds scanned pages, run OCR on them first.")
    return Converted(markdown, [])


def _as_markdown(soup: BeautifulSoup) -> str:
    """Marks of emphasis cut words in two. Only a paragraph that is all bold keeps them, as it may be a heading."""
    for bold in soup.select("strong"):
        if not (bold.parent and bold.parent.parent is soup and bold.parent.get_text() == bold.get_text()):
            bold.unwrap()
    for cell in soup.select("td, th"):
        for text in cell.find_all(string=True):
            text.replace_with(text.replace("|", "\\|"))
    converter = MarkdownConverter(
        heading_style="atx",
        bullets="-",
        table_infer_header=True,
        escape_asterisks=False,
        escape_underscores=False,
        strip=["em", "sup", "sub"],
    )
    return converter.convert_soup(soup).strip("\n")
