"""The site's teachers, and what becomes of their classes when one goes."""

from sqlalchemy import Connection, delete, select, update

from app.accounts.fields import quote
from app.accounts.learners import ACCOUNT, Account
from app.classes import classes, staff
from app.classes.change_log import OPERATOR
from app.classes.classes import Class
from app.errors import ConflictError
from app.storage.tables import Role, accounts, learners


def everyone(connection: Connection) -> list[Account]:
    rows = connection.execute(select(*ACCOUNT).where(accounts.c.teacher).order_by(accounts.c.email))
    return [Account(*row) for row in rows]


def remove(connection: Connection, teacher: Account, successor: Account | None) -> None:
    """The account stays, as a learner's. If it never had a password it holds no work, and is deleted."""
    posts = classes.staffed_by(connection, teacher.id)
    if successor:
        _hand_over(connection, teacher, successor, posts)
    elif alone := ", ".join(quote(each.name) for each in posts if [who.id for who in each.teachers] == [teacher.id]):
        raise ConflictError(f"{teacher.email} still teaches {alone}. Name the teacher who takes over, with --to EMAIL.")
    for class_ in posts:
        staff.dismiss(connection, class_.id, teacher, OPERATOR)
    connection.execute(update(accounts).where(accounts.c.keeper_id == teacher.id).values(keeper_id=None))
    theirs = accounts.c.learner_id == teacher.id
    connection.execute(update(accounts).where(theirs).values(teacher=False))
    unused = select(accounts.c.learner_id).where(theirs, accounts.c.password_hash.is_(None))
    connection.execute(delete(learners).where(learners.c.id.in_(unused)))


def _hand_over(connection: Connection, teacher: Account, successor: Account, posts: list[Class]) -> None:
    if successor.id == teacher.id:
        raise ConflictError("A teacher cannot take over from themselves. Name another.")
    for class_ in posts:
        if (role := class_.role_of(teacher.id)) and class_.role_of(successor.id) is not Role.TEACHER:
            staff.appoint(connection, class_.id, successor, role, OPERATOR)
