"""Splits a roster's file into rows, whether it is a workbook, a list of emails or a table in text."""

import csv
import io
import itertools
from collections.abc import Iterator
from contextlib import suppress

from app.classes.roster.encodings import decode
from app.classes.roster.headings import field_of
from app.classes.roster.mailboxes import is_mailbox, is_mailbox_list, listed_mailboxes
from app.classes.roster.rows import HEADER_WITHIN, MOST_BYTES, MOST_COLUMNS, TOO_LARGE, Row, filled_rows
from app.classes.roster.workbooks import is_workbook, workbook_rows
from app.errors import RefusedError, TooLargeError

SEPARATORS = ",;\t|"


def read_rows(data: bytes, encoding: str) -> list[Row]:
    if len(data) > MOST_BYTES:
        raise TooLargeError(TOO_LARGE)
    rows = workbook_rows(data) if is_workbook(data) else _text_rows(decode(data, encoding))
    if not rows:
        raise RefusedError("The file is empty.")
    return rows


def _text_rows(text: str) -> list[Row]:
    text = io.StringIO(text, newline=None).read()
    if is_mailbox_list(text):
        return filled_rows((line, [mailbox]) for line, mailbox in listed_mailboxes(text))
    return filled_rows(_lines(text, max(SEPARATORS, key=lambda each: _fit(text, each))))


def _fit(text: str, separator: str) -> tuple[int, int]:
    """How well a separator splits the first rows: how many cells are headings or emails, and how many there are.

    csv.Sniffer goes by regular counts, which titles above the header and commas within names both upset.
    """
    cells: list[str] = []
    # With the wrong separator, sound quoting looks broken.
    with suppress(csv.Error):
        rows = filter(any, csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True))
        for row in itertools.islice(rows, 2 * HEADER_WITHIN):
            cells += map(str.strip, row[:MOST_COLUMNS])
    return sum(is_mailbox(cell) or bool(field_of(cell)) for cell in cells), len(cells)


def _lines(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
    while True:
        line = reader.line_num + 1
        try:
            yield line, next(reader)
        except StopIteration:
            return
        except csv.Error as error:
            # The first line may be a title that begins with a quotation, and is then skipped.
            if reader.line_num > 1 or "@" in text.partition("\n")[0]:
                raise RefusedError(f"Line {line}: A quotation mark is unclosed or out of place ({error}).") from error
