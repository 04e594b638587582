"""What a roster would change in a class, and making that change."""

from dataclasses import dataclass, field

from sqlalchemy import Connection, bindparam, insert, update

from app.accounts.learners import new_token
from app.classes import memberships
from app.classes.memberships import Seat
from app.classes.roster import Entry, Roster
from app.storage import tables

UPDATED = ("name", "section", "lms_id", "sis_id", "login")


@dataclass
class Changes:
    added: list[Entry] = field(default_factory=list)
    renamed: list[tuple[Seat, Entry]] = field(default_factory=list)
    updated: list[tuple[Seat, Entry]] = field(default_factory=list)
    """Rows that keep their name, and get another section or id."""
    unchanged: list[Entry] = field(default_factory=list)
    absent: list[Seat] = field(default_factory=list)
    """Rows of an earlier roster that this one lacks. They stay in the class."""
    contested: list[Seat] = field(default_factory=list)
    """Learners who have joined by link, under the email of a row that is being added."""


def compare(connection: Connection, class_id: int | None, roster: Roster) -> Changes:
    """`class_id` is None for a class that is yet to be made."""
    present = memberships.of_class(connection, class_id) if class_id else []
    listed = {seat.email: seat for seat in present if seat.listed}
    changes = Changes()
    for entry in roster.entries:
        seat = listed.pop(entry.email, None)
        if seat is None:
            changes.added.append(entry)
        elif entry.name and entry.name != seat.name:
            changes.renamed.append((seat, entry))
        elif _merged(seat, entry) != {name: getattr(seat, name) for name in UPDATED}:
            changes.updated.append((seat, entry))
        else:
            changes.unchanged.append(entry)
    changes.absent = list(listed.values())
    added = {entry.email for entry in changes.added}
    changes.contested = [seat for seat in present if seat.email in added]
    return changes


def enrol(connection: Connection, class_id: int, roster: Roster) -> Changes:
    changes = compare(connection, class_id, roster)
    if changes.added:
        rows = [dict(new, name=new.name or new.email, invitation=new_token()) for new in changes.added]
        connection.execute(insert(tables.seats).values(class_id=class_id, listed=True), rows)
    if changed := changes.renamed + changes.updated:
        each_seat = update(tables.seats).where(tables.seats.c.id == bindparam("seat"))
        connection.execute(each_seat, [{"seat": seat.id, **_merged(seat, entry)} for seat, entry in changed])
    return changes


def _merged(seat: Seat, entry: Entry) -> dict[str, str]:
    """What a roster does not give stays as it was, so one file can bring the sections and another the ids."""
    return {name: getattr(entry, name) or getattr(seat, name) for name in UPDATED}
