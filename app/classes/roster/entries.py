"""Makes a learner of each row of a roster, and says why any other row is left out or refused."""

import re

from pydantic import BaseModel

from app.accounts.fields import LONGEST_NAME, parse_email, parse_name, quote
from app.classes.roster.choices import Field, OpenQuestionError
from app.classes.roster.columns import Columns
from app.classes.roster.headings import field_of, key
from app.classes.roster.mailboxes import is_mailbox, split_mailbox
from app.classes.roster.rows import MOST_ROWS, TOO_LONG, Row
from app.classes.roster.tables import Table
from app.errors import RefusedError, TooLargeError

FAULTS_NAMED = 10
DETAILS = {"section": Field.SECTION, "lms_id": Field.CANVAS_ID, "sis_id": Field.STUDENT_ID, "login": Field.LOGIN}
# What gradebooks write where a name would be, in rows that are about the assignments or stand for nobody.
NOT_PEOPLE = re.compile(
    "pointspossible|date|points|(class)?average|total|(test|(zz)?demo)(zz)?student|(zz)?student(test|(zz)?demo)"
)
STAFF = re.compile("(nonediting)?teacher|instructor|ta|teachingassistant|grader|designer|observer")
# In any language, Canvas's test student has a hash for a login, and Blackboard's has this ending.
PREVIEW_LOGIN = re.compile(r"[0-9a-f]{40}|.*_previewuser", re.IGNORECASE)


class Entry(BaseModel, frozen=True):
    """All but the email are empty where the roster gives none."""

    email: str
    name: str
    section: str = ""
    lms_id: str = ""
    """Canvas's own number for the learner."""
    sis_id: str = ""
    """The institution's: a student number."""
    login: str = ""


class Roster(BaseModel, frozen=True):
    entries: list[Entry]
    skipped: list[str]
    """For each row that is neither empty nor an entry, its line and the reason."""


def read_entries(table: Table, columns: Columns, domain: str) -> Roster:
    """Raises RefusedError, which names the line of each bad row."""
    _refuse_learners_above(table, columns[Field.EMAIL])
    rows, skipped = _learners_rows(table, columns)
    domain = domain.strip().removeprefix("@")
    if not domain:
        _ask_for_domain(table, rows, columns)
    entries: dict[str, tuple[int, Entry]] = {}
    faults = []
    for row in rows:
        try:
            entry = _entry(row, table, columns, domain)
            line, earlier = entries.setdefault(entry.email, (row.line, entry))
            if earlier.name != entry.name:
                raise RefusedError(f"Line {line} has {entry.email} too, under another name.")
            if line != row.line:
                entries[entry.email] = line, _in_both_sections(earlier, entry)
                skipped.append((row.line, f"It repeats line {line}."))
        except RefusedError as error:
            faults.append(f"Line {row.line}: {error}")
    if faults:
        more = [f"{len(faults) - FAULTS_NAMED} more rows have faults."] if len(faults) > FAULTS_NAMED else []
        raise RefusedError("\n".join(["Nothing was imported.", *faults[:FAULTS_NAMED], *more]))
    reasons = [f"Line {line}: {reason}" for line, reason in sorted(skipped)]
    return Roster(entries=[entry for _, entry in entries.values()], skipped=reasons)


def _refuse_learners_above(table: Table, email: int) -> None:
    """Sorting a spreadsheet can move its header down among the learners, who must not pass for titles."""
    for row in table.above:
        if is_mailbox(row[email]) and not row[0].endswith(":"):
            raise RefusedError(
                f"Line {row.line}: It has an email, but the header is line {table.header.line}. "
                "Move the header above every learner, and remove any other row with an email."
            )


def _learners_rows(table: Table, columns: Columns) -> tuple[list[Row], list[tuple[int, str]]]:
    """The rows that are learners, and for each other row its line and why it is left out."""
    rows: list[Row] = []
    skipped = []
    if table.header.cells and not any(map(field_of, table.header.cells)):
        skipped.append((table.header.line, "It is taken for the header."))
    for row in table.body:
        if reason := _why_skipped(row, table, columns, first=not rows):
            skipped.append((row.line, reason))
        else:
            rows.append(row)
    if len(rows) > MOST_ROWS:
        raise TooLargeError(TOO_LONG)
    if not rows:
        raise RefusedError(f"The roster has no learners below its header, which is line {table.header.line}.")
    return rows, skipped


def _why_skipped(row: Row, table: Table, columns: Columns, *, first: bool) -> str | None:
    email, name = row[columns[Field.EMAIL]], _name(row, table, columns)
    if PREVIEW_LOGIN.fullmatch(row[columns.get(Field.LOGIN)]):
        return f"{quote(name)} is not a learner."
    if STAFF.fullmatch(key(role := row[table.role_column])):
        return f"The role is {quote(role)}."
    if "@" in email:
        return None
    if row.cells == table.header.cells:
        return "It repeats the header."
    if label := next((each for each in (row[0], name) if NOT_PEOPLE.fullmatch(key(each))), None):
        return f"{quote(label)} is not a learner."
    # Such as "Total: 3 students", or Canvas's "Points Possible" in another language. A name has no digit or colon.
    note = len(row.cells) == 1 and " " in row[0] and re.search(r"[\d:#]", row[0]) and "@" not in row[0]
    if note or (first and name and Field.CANVAS_ID in columns and not (email or row[columns[Field.CANVAS_ID]])):
        return f"{quote(row[0])} is not a learner."
    # Canvas puts its assignments' posting policies under the header.
    if first and not (name or email or "@" in "".join(row.cells)):
        return "It has no name and no email."
    return None


def _ask_for_domain(table: Table, rows: list[Row], columns: Columns) -> None:
    """Where most rows have a login and no email, this asks once for the domain, and does not refuse each row."""
    column = columns[Field.EMAIL]
    bare = [row for row in rows if row[column] and "@" not in row[column]]
    if bare and field_of(table.header[column]) is not Field.EMAIL and 2 * len(bare) >= len(rows) and table.header.cells:
        raise OpenQuestionError(
            f"The emails are missing: column {table.title(column)} has logins, such as "
            f"{quote(_bare(bare[0][column]))}. Add a column of emails or, if each email is the login at one "
            "domain, give that domain.",
            "The flag for that is --email-domain, as in --email-domain example.edu.",
        )


def _entry(row: Row, table: Table, columns: Columns, domain: str) -> Entry:
    if len(row.cells) > table.header.room:
        raise RefusedError("It has more cells than the header. Put quotation marks around a name with a comma.")
    if any("@" in cell.partition("\n")[2] for cell in row.cells):
        raise RefusedError("A quotation mark here is closed only on a later row.")
    shown, email = split_mailbox(_bare(row[columns[Field.EMAIL]]))
    name = _name(row, table, columns) or shown
    return Entry(
        email=parse_email(f"{email}@{domain}" if domain and email and "@" not in email else email),
        name=name and parse_name(name),
        **{detail: _detail(row[columns.get(field)], field) for detail, field in DETAILS.items()},
    )


def _name(row: Row, table: Table, columns: Columns) -> str:
    parts = [row[columns.get(Field.FIRST_NAME)], row[columns.get(Field.LAST_NAME)]]
    whole = columns.get(Field.NAME)
    if row[whole] and key(table.header[whole]) == "student":
        # Canvas's "Last, First".
        family, _, given = row[whole].rpartition(",")
        parts = [given, family]
    elif row[whole]:
        parts = [row[whole]]
    return " ".join(parts).strip()


def _detail(cell: str, field: Field) -> str:
    text = " ".join(_bare(cell).split())
    # pandas writes 123 as 123.0 if another number in its column is missing.
    if text.removesuffix(".0").isdigit():
        text = text.removesuffix(".0")
    if len(text) > LONGEST_NAME or not text.isprintable():
        raise RefusedError(f"{field.label} {quote(text)} has a control character, or over {LONGEST_NAME} characters.")
    return text


def _bare(cell: str) -> str:
    """Without the marks that keep a spreadsheet from dropping leading zeros: Brightspace's `#001`, or `="001"`."""
    return cell[2:-1] if cell.startswith('="') and cell.endswith('"') else cell.removeprefix("#")


def _in_both_sections(entry: Entry, again: Entry) -> Entry:
    """A registrar lists a learner once for each section. They are joined as Canvas joins them: "A and B"."""
    sections = dict.fromkeys(filter(None, (*entry.section.split(" and "), again.section)))
    return entry.model_copy(update={"section": _detail(" and ".join(sections), Field.SECTION)})
