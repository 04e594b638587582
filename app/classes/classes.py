"""Classes: finding, making, naming and deleting them."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import ColumnElement, Connection, delete, exists, insert, select, update

from app.accounts.fields import quote
from app.accounts.learners import ACCOUNT, Account, new_token
from app.errors import ConflictError, MissingError
from app.storage.tables import Role, accounts, classes, lti_courses, seats, staff


@dataclass(frozen=True)
class Member:
    """One of a class's staff."""

    account: Account
    role: Role


@dataclass(frozen=True)
class Class:
    id: int
    name: str
    join_code: str | None
    from_lms: bool
    """Whether the class is a course in an LMS, from which its people come."""
    staff: list[Member]
    """The longest-serving first."""

    @property
    def teachers(self) -> list[Account]:
        return [each.account for each in self.staff if each.role is Role.TEACHER]

    @property
    def keeper_id(self) -> int | None:
        """The keeper (see app.accounts.keepers) of any account that is made through one of the class's links."""
        return next((each.id for each in self.teachers if each.teacher), None)

    def role_of(self, account_id: int) -> Role | None:
        return next((each.role for each in self.staff if each.account.id == account_id), None)


def create(connection: Connection, teacher_id: int | None, name: str) -> int:
    """The class has no assignments yet. One that an LMS makes has no `teacher_id`, and starts without staff."""
    values = {"name": name, "join_code": new_token()}
    teacher_ids = [] if teacher_id is None else [teacher_id]
    require_free_name(connection, teacher_ids, name)
    class_id: int = connection.execute(insert(classes).returning(classes.c.id), values).scalar_one()
    for each in teacher_ids:
        connection.execute(insert(staff).values(class_id=class_id, learner_id=each, role=Role.TEACHER))
    return class_id


def get(connection: Connection, class_id: int) -> Class:
    return _one(connection, "There is no such class.", classes.c.id == class_id)


def find(connection: Connection, account_id: int, class_id: int) -> Class:
    """Raises MissingError unless the account is on the class's staff."""
    return _one(connection, "You have no such class.", _has_staff(account_id), classes.c.id == class_id)


def to_join(connection: Connection, code: str) -> Class:
    gone = "This link no longer leads to a class. Ask your teacher for a new one."
    return _one(connection, gone, classes.c.join_code == code)


def staffed_by(connection: Connection, account_id: int) -> list[Class]:
    return _where(connection, _has_staff(account_id))


def attended_by(connection: Connection, learner_id: int) -> list[Class]:
    theirs = select(seats.c.class_id).where(seats.c.learner_id == learner_id, seats.c.left_at.is_(None))
    return _where(connection, classes.c.id.in_(theirs))


def named(connection: Connection, name: str) -> list[Class]:
    return _where(connection, classes.c.name == name)


def rename(connection: Connection, class_: Class, name: str) -> None:
    if name != class_.name:
        require_free_name(connection, [each.id for each in class_.teachers], name)
        connection.execute(update(classes).where(classes.c.id == class_.id).values(name=name))


def renew_join_code(connection: Connection, class_id: int, *, wanted: bool) -> None:
    code = new_token() if wanted else None
    connection.execute(update(classes).where(classes.c.id == class_id).values(join_code=code))


def remove(connection: Connection, class_id: int) -> None:
    """The learners keep their accounts and their work."""
    connection.execute(delete(classes).where(classes.c.id == class_id))


def require_free_name(connection: Connection, teacher_ids: Collection[int], name: str) -> None:
    """One teacher's classes need different names, since commands find a class by its name and a teacher."""
    for teacher in (each for class_ in named(connection, name) for each in class_.teachers):
        if teacher.id in teacher_ids:
            raise ConflictError(f"{teacher.name} already teaches a class named {quote(name)}. One needs another name.")


def _has_staff(account_id: int) -> ColumnElement[bool]:
    return classes.c.id.in_(select(staff.c.class_id).where(staff.c.learner_id == account_id).correlate(None))


def _one(connection: Connection, otherwise: str, *conditions: ColumnElement[bool]) -> Class:
    for found in _where(connection, *conditions):
        return found
    raise MissingError(otherwise)


def _where(connection: Connection, *conditions: ColumnElement[bool]) -> list[Class]:
    people = classes.outerjoin(staff).outerjoin(accounts, accounts.c.learner_id == staff.c.learner_id)
    from_lms = exists().where(lti_courses.c.class_id == classes.c.id)
    query = select(classes.c.id, classes.c.name, classes.c.join_code, from_lms, staff.c.role, *ACCOUNT).select_from(
        people
    )
    found: defaultdict[tuple[int, str, str | None, bool], list[Member]] = defaultdict(list)
    for row in connection.execute(query.where(*conditions).order_by(classes.c.id, staff.c.id)):
        account: Sequence[Any] = row[5:]
        found[row[0], row[1], row[2], row[3]] += [Member(Account(*account), row.role)] if row.role else []
    return [Class(*own, members) for own, members in found.items()]
