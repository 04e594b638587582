"""Who is in a class. A seat is a roster's row, or the place of someone who joined by the class's link."""

from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from sqlalchemy import ColumnElement, Connection, Select, Text, and_, exists, func, literal, or_, select

from app.accounts import password_resets
from app.errors import ForbiddenError, MissingError
from app.storage.tables import Role, accounts, seats, staff


@dataclass(frozen=True)
class Group:
    """A class's seats, or some of them."""

    class_id: int
    section: str | None = None
    seat_ids: Collection[int] | None = None
    leavers: bool = True
    """Whether it includes learners who have left."""

    @property
    def has_seat(self) -> ColumnElement[bool]:
        conditions = [seats.c.class_id == self.class_id]
        if self.section is not None:
            conditions.append(_in_section(self.section))
        if self.seat_ids is not None:
            conditions.append(seats.c.id.in_(self.seat_ids))
        if not self.leavers:
            conditions.append(seats.c.left_at.is_(None))
        return and_(*conditions)


@dataclass(frozen=True)
class Seat:
    id: int
    class_id: int
    learner_id: int | None
    name: str
    email: str
    listed: bool
    """It is a roster's row. Otherwise the learner joined by the class's link, and typed the name and email."""
    invitation: str | None
    """The token of its personal link, until that is used."""
    left_at: datetime | None
    lms_id: str
    sis_id: str
    login: str
    section: str
    account_name: str | None
    account_email: str | None
    resettable: bool
    """The class's teachers may reset the account's password: it has a keeper, and they teach all its classes."""
    contested: bool
    """Its holder joined by link, with an email that the roster or a later learner has too."""

    @property
    def alone(self) -> Group:
        """The group of just this seat."""
        return Group(self.class_id, seat_ids=[self.id])

    @property
    def held_by_another(self) -> bool:
        """The account on this roster row has another name or email than the roster gives."""
        own = (self.account_name, self.account_email)
        return self.listed and self.learner_id is not None and own != (self.name, self.email)


def of_class(connection: Connection, class_id: int) -> list[Seat]:
    return of_group(connection, Group(class_id))


def of_group(connection: Connection, group: Group) -> list[Seat]:
    return sorted(where(connection, group.has_seat), key=lambda seat: (seat.name.casefold(), seat.email, seat.id))


def find(connection: Connection, class_id: int, seat_id: int) -> Seat:
    for seat in of_group(connection, Group(class_id, seat_ids=[seat_id])):
        return seat
    raise MissingError("This class has no such learner.")


def held_by(connection: Connection, learner_id: int) -> list[Seat]:
    """The learner's seats, also in the classes that they have left."""
    return where(connection, seats.c.learner_id == learner_id)


def shared_emails(some: Iterable[Seat]) -> set[str]:
    """A roster lists an email once, but an LMS can give the same one to two of its people."""
    return {email for email, count in Counter(seat.email for seat in some).items() if count > 1}


def sections(connection: Connection, class_id: int) -> list[str]:
    query = select(seats.c.section).where(seats.c.class_id == class_id, seats.c.section != "").distinct()
    return sorted(connection.scalars(query), key=str.casefold)


def counts(connection: Connection, account_id: int) -> dict[int, int]:
    """How many seats there are in each class that has this account on its staff."""
    query = select(seats.c.class_id, func.count().label("size")).join(staff, staff.c.class_id == seats.c.class_id)
    rows = connection.execute(query.where(staff.c.learner_id == account_id).group_by(seats.c.class_id))
    return {row.class_id: row.size for row in rows}


def issue_reset(connection: Connection, class_id: int, seat_id: int) -> str:
    seat = find(connection, class_id, seat_id)
    if seat.learner_id is None or not seat.resettable:
        raise ForbiddenError("Only the site's operator can reset an account that exists outside your classes.")
    return password_resets.issue(connection, seat.learner_id, seat.id)


def where(connection: Connection, *conditions: ColumnElement[bool]) -> list[Seat]:
    query = _SEATS.where(*conditions).order_by(seats.c.class_id, seats.c.id)
    return [Seat(*each) for each in connection.execute(query)]


def _in_section(section: str) -> ColumnElement[bool]:
    """Whether a seat is in the section. Canvas gives someone in two sections as "A and B", which is in A and in B."""

    def as_list(text: ColumnElement[str]) -> ColumnElement[str]:
        return ", " + func.replace(func.replace(text, ", and ", ", "), " and ", ", ", type_=Text) + ", "

    # LIKE would ignore case on SQLite, and not on PostgreSQL.
    return func.replace(as_list(seats.c.section), as_list(literal(section)), "") != as_list(seats.c.section)


def _resettable() -> ColumnElement[bool]:
    elsewhere, here, there = seats.alias(), staff.alias(), staff.alias()
    also_teaches_there = exists().where(
        there.c.class_id == elsewhere.c.class_id, there.c.learner_id == here.c.learner_id, there.c.role == Role.TEACHER
    )
    beyond_a_teacher = exists().where(
        elsewhere.c.learner_id == seats.c.learner_id,
        here.c.class_id == seats.c.class_id,
        here.c.role == Role.TEACHER,
        ~also_teaches_there.correlate(elsewhere, here),
    )
    return accounts.c.keeper_id.is_not(None) & seats.c.left_at.is_(None) & ~beyond_a_teacher


def _contested() -> ColumnElement[bool]:
    other = seats.alias()
    same_email = (other.c.class_id == seats.c.class_id, other.c.email == seats.c.email, other.c.email != "")
    return ~seats.c.listed & exists().where(*same_email, or_(other.c.listed, other.c.id > seats.c.id))


_SEATS: Select[*tuple[Any, ...]] = select(
    *seats.c["id", "class_id", "learner_id", "name", "email", "listed", "invitation", "left_at"],
    *seats.c["lms_id", "sis_id", "login", "section"],
    accounts.c.name,
    accounts.c.email,
    _resettable(),
    _contested(),
).outerjoin_from(seats, accounts, accounts.c.learner_id == seats.c.learner_id)
