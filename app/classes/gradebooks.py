"""A class's scores, as the gradebooks of Canvas and Moodle import them.

The layouts follow the importers: Canvas's lib/gradebook_importer.rb, and Moodle's
grade/import/csv/classes/load_data.php.
"""

from collections.abc import Iterator

from app.classes import sheets
from app.classes.formats import Format
from app.classes.grades import Gradebook
from app.classes.memberships import Seat, shared_emails
from app.classes.sheets import FORMULA_STARTS, Cell
from app.clock import now

POINTS_ROW = "Points Possible"


def export(format_: Format, seats: list[Seat], book: Gradebook) -> bytes:
    match format_:
        case Format.PLAIN:
            return sheets.grades_sheet(seats, book)
        case Format.CANVAS:
            return _canvas(_known(seats), book)
        case Format.MOODLE:
            return _moodle(_known(seats), book)


def left_out(seats: list[Seat]) -> list[Seat]:
    """Those whom the files for Canvas and Moodle do not list."""
    known = {seat.id for seat in _known(seats)}
    return [seat for seat in seats if seat.id not in known]


def _known(seats: list[Seat]) -> list[Seat]:
    """The learners whom an LMS can match safely: the roster's rows if there is a roster, and otherwise everyone.

    Whoever joins by link types any name and email. Canvas would give their score to the student of that name, and
    Moodle stops at an email that it does not know. Two rows with one email would be imported as one student.
    """
    trusted = [seat for seat in seats if seat.listed] or seats
    with_email = [seat for seat in trusted if seat.email and not seat.contested]
    shared = shared_emails(with_email)
    return [seat for seat in with_email if seat.email not in shared]


def _canvas(seats: list[Seat], book: Gradebook) -> bytes:
    """Canvas finds a student by the first of ID, SIS User ID, SIS Login ID and name that it knows."""

    def rows() -> Iterator[list[Cell]]:
        yield [POINTS_ROW, "", "", "", "", *(sheets.number(each.terms.points) for each in book.assignments)]
        for seat in seats:
            # Canvas takes any row with these words for the row of points.
            name = seat.name.replace(POINTS_ROW, POINTS_ROW.lower())
            yield [name, seat.lms_id, seat.sis_id, seat.login or seat.email, seat.section, *_scores(seat, book)]

    return sheets.table(["Student", "ID", "SIS User ID", "SIS Login ID", "Section", *_headings(book)], rows()).encode()


def _moodle(seats: list[Seat], book: Gradebook) -> bytes:
    # Moodle trims each cell, so a space keeps an email from being a formula, where an apostrophe would spoil it.
    emails = (f" {seat.email}" if seat.email.startswith(FORMULA_STARTS) else seat.email for seat in seats)
    rows = ([email, seat.name, *_scores(seat, book)] for email, seat in zip(emails, seats, strict=True))
    return sheets.table(["Email address", "Name", *_headings(book)], rows).encode()


def _headings(book: Gradebook) -> list[str]:
    """Canvas mixes up two columns with one heading, and reads a closing "(2017)" as an assignment's id."""
    return [f"{each.title} [{each.slug}]" for each in book.assignments]


def _scores(seat: Seat, book: Gradebook) -> Iterator[Cell]:
    """Work that is not yet due has no score, which a gradebook leaves out of its totals. Overdue work has 0."""
    at = now()
    for grade in book.row(seat):
        counts = grade.graded or grade.terms.is_late(at) or grade.terms.is_closed(at)
        yield sheets.number(grade.score.points) if counts else ""
