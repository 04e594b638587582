"""A roster's rows, and the limits on them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from app.errors import TooLargeError

MOST_BYTES = 5 * 1024 * 1024
MOST_ROWS = 20_000
MOST_COLUMNS = 2_000
HEADER_WITHIN = 50
TOO_LARGE = "That file is too large: the limit for a roster is 5 MB."
TOO_LONG = f"That roster is too long: the limit is {MOST_ROWS:,} rows."


@dataclass(frozen=True)
class Row:
    line: int
    cells: list[str]
    room: int = 0
    """How many cells it has in the file, with the empty ones at its end."""

    def __getitem__(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


def filled_rows(lines: Iterable[tuple[int, Sequence[str]]], least_room: int = 0) -> list[Row]:
    """The rows that are not empty, without the space around each cell or the empty cells at the end."""
    rows: list[Row] = []
    for line, cells in lines:
        if not "".join(cells).strip():
            continue
        if "".join(cells[MOST_COLUMNS:]).strip():
            raise TooLargeError(f"Line {line} is too wide: the limit is {MOST_COLUMNS:,} columns.")
        if len(rows) == MOST_ROWS + HEADER_WITHIN:
            raise TooLargeError(TOO_LONG)
        # Text pasted from a web page or a mail program brings invisible marks with it.
        kept = [cell.strip().strip("\u200b\u200e\u200f\ufeff") for cell in cells[:MOST_COLUMNS]]
        while kept and not kept[-1]:
            kept.pop()
        rows.append(Row(line, kept, max(least_room, len(cells))))
    return rows
