"""Excel workbooks, made for a test."""

import io
from zipfile import ZIP_DEFLATED, ZipFile

from openpyxl import Workbook

HEADER = ["Subject", "Predicate", "Value", "Valid From"]


def workbook(*rows):
    book = Workbook()
    for row in rows:
        book.active.append(row)
    return book


def saved(book, part=None, change=None):
    book.save(whole := io.BytesIO())
    with ZipFile(whole) as before, ZipFile(changed := io.BytesIO(), "w", ZIP_DEFLATED) as after:
        for name in before.namelist():
            after.writestr(name, change(before.read(name)) if name == part else before.read(name))
    return changed.getvalue()
