"""The same rows in each format that Doxa imports, and a way to read them."""

import json

from doxa.core.errors import DoxaError
from doxa.importer.readers.claim_formats import open_file, read_rows
from doxa.importer.readers.input_file import ReadOptions
from doxa.ingest.commit.rows import claim_from_row

CLEAN = 'subject,predicate,object,value,valid_from\nZoë,livesIn,"Oslo, Norway",,2020\nZoë,paid,,12.5,2021-03-04\n'
EXPECTED = [("Zoë", "livesIn", "Oslo, Norway", None, "2020"), ("Zoë", "paid", None, 12.5, "2021-03-04")]
JSON_LINES = "".join(
    json.dumps(
        dict(zip(("subject", "predicate", "object", "value", "validFrom"), row, strict=True)), ensure_ascii=False
    )
    + "\n"
    for row in EXPECTED
)
MEMORY = """\
{"type":"entity","name":"Zoë","entityType":"person","observations":["Speaks Spanish"," 3.10 "]}
{"type":"relation","from":"Zoë","to":"Acme","relationType":"works_at"}
"""


def cells(folder, column, *texts, delimiter="\t", **options):
    """What each text becomes in that column, or why it is refused; and the warnings."""
    path = folder / "cells.txt"
    start = "subject predicate" if column == "value" else "subject predicate object"
    lines = [[*start.split(), column], *(["x"] * len(start.split()) + [text] for text in texts)]
    path.write_text("".join(delimiter.join(line) + "\n" for line in lines), encoding="utf-8")
    file = open_file(path)
    rows = [row for _, row in read_rows(file, ReadOptions(**options))]
    return [row.message if isinstance(row, DoxaError) else row.get(column) for row in rows], [*file.notices.values()]


def read(folder, content, name="claims.csv", encoding=None, **options):
    path = folder / name
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    rows = []
    for place, row in read_rows(open_file(path, encoding), ReadOptions(**options)):
        if isinstance(row, DoxaError):
            rows.append((place.line, row.message))
        else:
            claim = claim_from_row({key: cell for key, cell in row.items() if key != "rank"})
            rows.append(
                (claim.subject, claim.predicate, claim.object, claim.value, claim.valid_from and claim.valid_from.text)
            )
    return rows
