"""Gives a course's people their places in its class. The platform's word on who is what is final."""

from collections.abc import Mapping
from itertools import count
from typing import Any

from sqlalchemy import Connection, Select, insert, select, update

from app.accounts.fields import LONGEST_NAME
from app.accounts.learners import Account, digest
from app.classes import admissions, classes, memberships, score_changes, staff
from app.classes.classes import Class
from app.classes.memberships import Seat
from app.lti.messages import Launch, Person
from app.lti.roles import Standing
from app.storage.tables import Role, lti_members, seats

BY = "The LMS"


def place(connection: Connection, class_id: int, account: Account, launch: Launch, standing: Standing) -> Seat | None:
    """Puts the account on the staff, in a seat or nowhere, as its roles say. Gives the seat, if it gets one."""
    class_ = classes.get(connection, class_id)
    if role := standing.staff_role:
        appoint(connection, class_, account, role)
        return None
    if class_.role_of(account.id):
        # A launch need not state any role, and that takes none away.
        if standing is Standing.UNSTATED:
            return None
        staff.dismiss(connection, class_id, account, BY)
        class_ = classes.get(connection, class_id)
    if launch.picking or not standing.has_seat:
        return None
    _adopt_own_seat(connection, class_id, account, launch.sub)
    seat = memberships.find(connection, class_id, seat_all(connection, class_id, {launch.sub: launch})[launch.sub])
    if seat.learner_id != account.id or seat.left_at:
        admissions.take_seat(connection, class_, seat, account)
    return seat


def appoint(connection: Connection, class_: Class, account: Account, role: Role) -> None:
    if class_.role_of(account.id) is role:
        return
    admissions.leave(connection, class_.id, account.id)
    # A copied course often keeps its title, and one teacher's classes need different names.
    others = (each for each in classes.named(connection, class_.name) if each.id != class_.id)
    if role is Role.TEACHER and any(each.role_of(account.id) is Role.TEACHER for each in others):
        names = (f"{class_.name[: LONGEST_NAME - 10]} ({number})" for number in count(2))
        classes.rename(connection, class_, next(name for name in names if not classes.named(connection, name)))
    staff.appoint(connection, class_.id, account, role, BY)


def seat_all(connection: Connection, class_id: int, learners: Mapping[str, Person]) -> dict[str, int]:
    """Finds or makes their seats, and takes up the names and emails that are given. Both mappings are by subject."""
    found = {}
    for row in connection.execute(_seats_of(class_id).where(lti_members.c.subject.in_(learners))).all():
        found[row.subject], person = row.id, learners[row.subject]
        name, email = person.full_name or row.name, person.email or row.email
        if (name, email) != (row.name, row.email):
            connection.execute(update(seats).filter_by(id=row.id).values(name=name, email=email))
    if new := [subject for subject in learners if subject not in found]:
        rows = [
            {"name": learners[each].full_name or _stand_in_name(each), "email": learners[each].email} for each in new
        ]
        added = insert(seats).values(class_id=class_id, listed=True).returning(seats.c.id, sort_by_parameter_order=True)
        found |= zip(new, connection.scalars(added, rows), strict=True)
        members = [{"seat_id": found[each], "class_id": class_id, "subject": each} for each in new]
        connection.execute(insert(lti_members), members)
    return found


def known_name(connection: Connection, class_id: int | None, subject: str, standing: Standing) -> str:
    """For someone whose name the platform leaves out: the roster's, or one that tells them from others."""
    row = connection.execute(_seats_of(class_id).where(lti_members.c.subject == subject)).first()
    return row.name if row else _stand_in_name(subject, "Staff" if standing.staff_role else "Learner")


def _stand_in_name(subject: str, title: str = "Learner") -> str:
    return f"{title} {digest(subject)[:6]}"


def _seats_of(class_id: int | None) -> Select[*tuple[Any, ...]]:
    query = select(lti_members.c.subject, *seats.c["id", "name", "email"]).join_from(lti_members, seats)
    return query.where(lti_members.c.class_id == class_id)


def _adopt_own_seat(connection: Connection, class_id: int, account: Account, subject: str) -> None:
    """If the account had joined the class by a link before its first launch, that seat becomes the platform's."""
    members = select(lti_members.c.seat_id).filter_by(class_id=class_id)
    theirs = select(seats.c.id).filter_by(class_id=class_id, learner_id=account.id).where(seats.c.id.not_in(members))
    if (seat_id := connection.scalar(theirs)) and not connection.scalar(members.filter_by(subject=subject)):
        connection.execute(update(seats).filter_by(id=seat_id).values(listed=True))
        connection.execute(insert(lti_members), {"seat_id": seat_id, "class_id": class_id, "subject": subject})
        score_changes.after_seat_change(connection, seat_id)
