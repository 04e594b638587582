"""A class's grades and its learners' links, as CSV that a spreadsheet opens."""

import csv
import io
from collections.abc import Iterable, Sequence

from app.classes.grades import Grade, Gradebook
from app.classes.memberships import Seat

FORMULA_STARTS = ("=", "+", "-", "@")
PER_EXERCISE = ("solved", "late", "attempts", "solved at (UTC)")

Cell = str | float


def grades_sheet(seats: list[Seat], book: Gradebook) -> bytes:
    headings = [f"{each.slug} {what}" for each in book.assignments for what in PER_EXERCISE]
    headings += ["section", "student id", "points", *(f"{each.slug} points" for each in book.assignments)]
    return _sheet(["name", "email", "joined", "solved", *headings], (_grades_row(seat, book) for seat in seats))


def links_sheet(seats: list[Seat], site_url: str) -> bytes:
    rows = ([seat.name, seat.email, f"{site_url}/claim/{seat.invitation}"] for seat in seats if seat.invitation)
    return _sheet(["name", "email", "link"], rows)


def _grades_row(seat: Seat, book: Gradebook) -> list[Cell]:
    grades = book.row(seat)
    joined = "left" if seat.left_at else "no" if seat.learner_id is None else "roster" if seat.listed else "link"
    # A gradebook that matches rows by email must not take this one for the roster's.
    email = "" if seat.contested else seat.email
    solved = sum(grade.solved_at is not None for grade in grades)
    progress = (cell for grade in grades for cell in _cells(grade))
    points = map(number, (book.total(grades), *(grade.score.points for grade in grades)))
    return [seat.name, email, joined, solved, *progress, seat.section, seat.sis_id, *points]


def _cells(grade: Grade) -> list[Cell]:
    solved_at = grade.solved_at.isoformat(" ", "seconds").removesuffix("+00:00") if grade.solved_at else ""
    return [int(bool(solved_at)), int(grade.late), grade.attempts, solved_at]


def _sheet(headings: list[str], rows: Iterable[Sequence[Cell]]) -> bytes:
    # Without the byte-order mark, Excel takes the file for the system's code page.
    return table(headings, rows).encode("utf-8-sig")


def table(headings: list[str], rows: Iterable[Sequence[Cell]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerow(_as_text(headings))
    # Quoted, so that a spreadsheet which splits at semicolons cannot find a formula in the middle of a name.
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(map(_as_text, rows))
    return text.getvalue()


def number(points: float) -> float:
    """10, and not 10.0."""
    return int(points) if points == int(points) else points


def _as_text(row: Sequence[Cell]) -> list[Cell]:
    """An apostrophe keeps a spreadsheet from taking a cell for a formula."""
    return [f"'{cell}" if isinstance(cell, str) and cell.startswith(FORMULA_STARTS) else cell for cell in row]
