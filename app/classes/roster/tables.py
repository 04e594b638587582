"""Finds a roster's header, if it has one, among its titles and its learners."""

import re
from dataclasses import dataclass
from functools import cached_property

from app.accounts.fields import quote
from app.classes.roster.headings import field_of, key
from app.classes.roster.mailboxes import is_mailbox
from app.classes.roster.rows import HEADER_WITHIN, MOST_COLUMNS, Row

SAMPLED_ROWS = 50


@dataclass(frozen=True)
class Table:
    above: list[Row]
    header: Row
    """In a file without a header, this is a row with no cells that allows any width."""
    body: list[Row]

    @cached_property
    def width(self) -> int:
        widest = max(len(row.cells) for row in (self.header, *self.body))
        return min(widest, self.header.room)

    @cached_property
    def sample(self) -> list[Row]:
        """Some rows that show what each column holds: the first ones with an email, if any have one."""
        return ([row for row in self.body if _has_email(row)] or self.body)[:SAMPLED_ROWS]

    @cached_property
    def role_column(self) -> int | None:
        return next((column for column, each in enumerate(self.header.cells) if key(each) in ("role", "roles")), None)

    def values(self, column: int) -> list[str]:
        return [row[column] for row in self.sample if row[column]]

    def caption(self, column: int) -> str:
        """Its heading, or else its first value."""
        return self.header[column] or next(iter(self.values(column)), "")

    def title(self, column: int) -> str:
        """How a message speaks of a column, such as `'Email' (2)`."""
        return f"{quote(self.caption(column))} ({column + 1})"


def find_table(rows: list[Row]) -> Table:
    """The header is the row with the most headings that we know, or else the one just above the first email."""
    top = rows[:HEADER_WITHIN]
    known = [0 if _has_email(row) else len({*map(field_of, row.cells)} - {None}) for row in top]
    first = next((index for index, row in enumerate(top) if _has_email(row)), 0)
    index = max(range(len(top)), key=lambda each: (known[each], len(top[each].cells) > 1))
    # One known word, such as a title's "Section", makes a header only of a row that spans the emails.
    if known[index] > 1 or (known[index] and _could_head(top[index], top[first])):
        return Table(rows[:index], rows[index], rows[index + 1 :])
    if first and _could_head(top[first - 1], top[first]):
        return Table(rows[: first - 1], rows[first - 1], rows[first:])
    return Table([], Row(0, [], MOST_COLUMNS), rows)


def _has_email(row: Row) -> bool:
    return any(map(is_mailbox, row.cells))


def _could_head(row: Row, learner: Row) -> bool:
    """Whether `row` could be the header. Above the learner's email it needs a word, and not a mistyped email."""
    headings = [row[column] for column, cell in enumerate(learner.cells) if is_mailbox(cell)]
    return all(each and not re.fullmatch(r"[^\s.]++(\.[^\s.]++)++|[^\s@]*+@.*+", each) for each in headings)
