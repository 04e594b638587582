"""A class's teachers and assistants. Like learners they come in by a personal link, since an email proves nothing."""

from dataclasses import dataclass

from sqlalchemy import Connection, delete, exists, insert, select, update

from app.accounts import keepers
from app.accounts.fields import quote
from app.accounts.learners import Account, new_token
from app.classes import change_log, classes
from app.classes.classes import Class
from app.errors import ConflictError, MissingError
from app.storage.tables import Role, accounts, links, seats, staff, staff_invitations


@dataclass(frozen=True)
class StaffInvitation:
    id: int
    class_id: int
    name: str
    email: str
    role: Role
    token: str
    invited_by: str


def invite(connection: Connection, class_id: int, name: str, email: str, role: Role, by: str) -> None:
    """Replaces any earlier invitation of this email."""
    connection.execute(delete(staff_invitations).filter_by(class_id=class_id, email=email))
    values = {"name": name, "email": email, "role": role, "token": new_token(), "invited_by": by}
    connection.execute(insert(staff_invitations).values(class_id=class_id, **values))
    change_log.record(connection, class_id, by, f"Invited {name} ({email}) as {role}.")


def invitations(connection: Connection, /, **values: int | str) -> list[StaffInvitation]:
    """The invitations whose columns have these values, such as a `class_id` or a `token`."""
    query = select(staff_invitations).filter_by(**values).order_by(staff_invitations.c.id)
    return [StaffInvitation(*row) for row in connection.execute(query)]


def withdraw(connection: Connection, class_id: int, invitation_id: int, by: str) -> None:
    for each in invitations(connection, class_id=class_id, id=invitation_id):
        connection.execute(delete(staff_invitations).filter_by(id=each.id))
        change_log.record(connection, class_id, by, f"Withdrew the invitation of {each.name} ({each.email}).")


def accept(connection: Connection, invitation: StaffInvitation, account: Account) -> None:
    if classes.get(connection, invitation.class_id).role_of(account.id):
        raise ConflictError("You are on this class's staff already. The link is for someone else to open.")
    appoint(connection, invitation.class_id, account, invitation.role, invitation.invited_by)
    connection.execute(delete(staff_invitations).filter_by(id=invitation.id))


def appoint(connection: Connection, class_id: int, account: Account, role: Role, by: str) -> None:
    """Adds the account to the staff, or changes its role."""
    class_ = classes.get(connection, class_id)
    had = class_.role_of(account.id)
    if had is role:
        return
    here = (seats.c.class_id == class_id, seats.c.learner_id == account.id, seats.c.left_at.is_(None))
    if connection.scalar(select(exists().where(*here))):
        raise ConflictError(
            f"{account.email} is a learner in {quote(class_.name)}, and cannot be on its staff too. "
            "Take that account out of the class first, or use another."
        )
    if role is Role.TEACHER:
        classes.require_free_name(connection, [account.id], class_.name)
    elif had:
        _step_down(connection, class_, account)
    if had:
        connection.execute(update(staff).filter_by(class_id=class_id, learner_id=account.id).values(role=role))
    else:
        connection.execute(insert(staff).values(class_id=class_id, learner_id=account.id, role=role))
    # Whoever could reset this account's password would get its rights too.
    keepers.shut_out(connection, account.id)
    change_log.record(connection, class_id, by, f"Made {change_log.name(account)} {role}.")


def dismiss(connection: Connection, class_id: int, account: Account, by: str) -> None:
    class_ = classes.get(connection, class_id)
    if role := class_.role_of(account.id):
        if role is Role.TEACHER:
            _step_down(connection, class_, account)
        connection.execute(delete(staff).filter_by(class_id=class_id, learner_id=account.id))
        change_log.record(connection, class_id, by, f"Removed {change_log.name(account)} from the staff.")


def member(class_: Class, account_id: int) -> Account:
    for each in class_.staff:
        if each.account.id == account_id:
            return each.account
    raise MissingError("This class's staff has no such member.")


def _step_down(connection: Connection, class_: Class, teacher: Account) -> None:
    others = [each for each in class_.teachers if each.id != teacher.id]
    # A class from an LMS may lose its last teacher, since a launch brings in the next.
    if not (others or class_.from_lms):
        raise ConflictError(
            f"{teacher.name} is the only teacher of {quote(class_.name)}. Add another, or delete the class."
        )
    here = seats.c.class_id == class_.id
    # A teacher has seen the class's reset links and staff invitations, and could still open them.
    connection.execute(delete(links).where(links.c.seat_id.in_(select(seats.c.id).where(here))))
    for each in invitations(connection, class_id=class_.id):
        connection.execute(update(staff_invitations).filter_by(id=each.id).values(token=new_token()))
    present = select(seats.c.learner_id).where(here, seats.c.left_at.is_(None))
    kept = update(accounts).where(accounts.c.keeper_id == teacher.id, accounts.c.learner_id.in_(present))
    connection.execute(kept.values(keeper_id=next((each.id for each in others if each.teacher), None)))
