"""Reads the rows of an .xlsx workbook."""

import io
import itertools
import warnings
import zipfile
from collections.abc import Iterable, Iterator

from app.classes.roster.encodings import NOT_TEXT
from app.classes.roster.mailboxes import is_mailbox
from app.classes.roster.rows import MOST_COLUMNS, Row, filled_rows
from app.errors import RefusedError, TooLargeError

MOST_UNPACKED = 20 * 1024 * 1024
TOO_LARGE = "That workbook is too large: the limit is 20 MB unpacked. Save the roster's sheet as CSV UTF-8."
SHEETS_TRIED = 3
LAST_ROW_IN_EXCEL = 1_048_576
# What a cell costs to go through, in characters, even if it is empty.
CELL_COST = 4

# openpyxl warns of each style and extension that it would lose on saving. Nothing is saved here.
warnings.filterwarnings("ignore", module="openpyxl")


def is_workbook(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


def workbook_rows(data: bytes) -> list[Row]:
    """The rows of the first visible sheet with an email, which may follow a cover sheet. Failing that, the first's."""
    # It takes a fifth of a second to import, and few rosters need it.
    import openpyxl

    try:
        _check_size(data)
        book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
        visible = [each for each in book.worksheets if each.sheet_state == "visible"][:SHEETS_TRIED]
        sheets = []
        for sheet in visible:
            # Some programs state a sheet's size wrongly, which would cut rows off.
            sheet.reset_dimensions()
            # A sheet has every column in every row.
            rows = filled_rows(_lines(sheet.iter_rows(values_only=True)), least_room=MOST_COLUMNS)
            if any(is_mailbox(cell) for row in rows for cell in row.cells):
                return rows
            sheets.append(rows)
    except RefusedError:
        raise
    except Exception as error:  # openpyxl has no error of its own for a damaged file, and raises a dozen others.
        raise RefusedError(NOT_TEXT) from error
    return next(filter(None, sheets), [])


def _lines(rows: Iterable[tuple[object, ...]]) -> Iterator[tuple[int, list[str]]]:
    # A small file can still give huge rows, by repeating one long shared string or a cell in a distant column.
    room = MOST_UNPACKED
    for line, values in enumerate(itertools.islice(rows, LAST_ROW_IN_EXCEL), start=1):
        cells = [_text(value) for value in values]
        room -= CELL_COST * len(cells) + sum(map(len, cells))
        if room < 0:
            raise TooLargeError(TOO_LARGE)
        yield line, cells


def _check_size(data: bytes) -> None:
    """zipfile unpacks no more of a deflated part than the size that it states."""
    parts = zipfile.ZipFile(io.BytesIO(data)).infolist()
    if any(part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for part in parts):
        raise RefusedError(NOT_TEXT)
    if sum(part.file_size for part in parts) > MOST_UNPACKED:
        raise TooLargeError(TOO_LARGE)


def _text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None else str(value)
