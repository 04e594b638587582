"""How people get into a class and out of it. An email never lets anyone in: only a link does."""

from sqlalchemy import Connection, delete, insert, select, update

from app.accounts import accounts, keepers
from app.accounts.accounts import Credential, Newcomer
from app.accounts.learners import Account, new_token
from app.accounts.sessions import Browser
from app.classes import assignments, change_log, classes, grades, memberships, score_changes, staff
from app.classes.classes import Class
from app.classes.memberships import Seat
from app.classes.staff import StaffInvitation
from app.clock import now
from app.errors import ConflictError, MissingError
from app.storage import tables
from app.storage.tables import adjustments, kept_results, links, seats

Entrant = Account | Credential | Newcomer
"""Whoever opens a link: signed in already, signing in, or new."""


def invited(connection: Connection, token: str) -> tuple[Class, Seat | StaffInvitation]:
    """The class, and the roster's row or the place on the staff, that a personal link is for."""
    for place in memberships.where(connection, seats.c.invitation == token) or staff.invitations(
        connection, token=token
    ):
        return classes.get(connection, place.class_id), place
    raise MissingError("This link has been used or withdrawn. Sign in, or ask your teacher for a new one.")


def claim(connection: Connection, browser: Browser, token: str, entrant: Entrant) -> None:
    """Gives a roster's row, or a place on the staff, to whoever holds its link."""
    class_, place = invited(connection, token)
    if isinstance(entrant, Newcomer):
        entrant = accounts.create(connection, browser, entrant, class_.keeper_id)
    elif isinstance(entrant, Credential):
        entrant = accounts.sign_in(connection, browser, entrant)
    if isinstance(place, Seat):
        take_seat(connection, class_, place, entrant)
    else:
        staff.accept(connection, place, entrant)


def join(connection: Connection, browser: Browser, code: str, entrant: Account | Newcomer) -> None:
    """Lets in whoever has opened the class's shared link."""
    class_ = classes.to_join(connection, code)
    if isinstance(entrant, Newcomer):
        entrant = accounts.sign_up(connection, browser, entrant, class_.keeper_id)
    seat = _seat_of(connection, class_.id, entrant.id)
    if seat is None:
        namesakes = memberships.where(connection, seats.c.class_id == class_.id, seats.c.email == entrant.email)
        if entrant.email and any(each.listed or not each.left_at for each in namesakes):
            raise ConflictError("This class already lists that email. Ask your teacher for your personal link.")
        values = {"class_id": class_.id, "name": entrant.name, "email": entrant.email, "listed": False}
        seat_id = connection.execute(insert(seats).returning(seats.c.id), values).scalar_one()
        seat = memberships.find(connection, class_.id, seat_id)
    take_seat(connection, class_, seat, entrant)


def take_seat(connection: Connection, class_: Class, seat: Seat, account: Account) -> None:
    """Gives the account a seat that is empty, that its learner has left, or that is the account's already."""
    if class_.role_of(account.id):
        raise ConflictError("You are on this class's staff. The link is for a learner to open.")
    if (had := _seat_of(connection, class_.id, account.id)) and had.id != seat.id:
        _absorb(connection, had, seat)
    if seat.learner_id not in (None, account.id):
        _keep_grades(connection, seat)
    connection.execute(update(seats).filter_by(id=seat.id).values(learner_id=account.id, invitation=None, left_at=None))
    # A teacher of another class could otherwise reset the account's password, and so get into this class.
    keepers.shut_out(connection, account.id, unless_among=[each.id for each in class_.teachers])
    score_changes.after_seat_change(connection, seat.id)


def leave(connection: Connection, class_id: int, learner_id: int) -> None:
    """The class keeps the seat, and the runs until now. A roster's row gets a link to come back by."""
    seat = _seat_of(connection, class_id, learner_id)
    if seat and not seat.left_at:
        mark_left(connection, seat, new_token() if seat.listed else None)


def mark_left(connection: Connection, seat: Seat, invitation: str | None = None) -> None:
    connection.execute(delete(links).filter_by(seat_id=seat.id))
    connection.execute(update(seats).filter_by(id=seat.id).values(left_at=seat.left_at or now(), invitation=invitation))


def leave_for_good(connection: Connection, account: Account) -> None:
    """Takes an account that is about to be deleted out of its classes. They keep its grades, without the code."""
    for class_ in classes.staffed_by(connection, account.id):
        staff.dismiss(connection, class_.id, account, change_log.name(account))
    for seat in memberships.held_by(connection, account.id):
        leave(connection, seat.class_id, account.id)
        _keep_grades(connection, seat)


def release(connection: Connection, seat: Seat, by: str) -> None:
    """Empties a roster's row that is in the wrong hands, and replaces its link."""
    for table in (links, kept_results):
        connection.execute(delete(table).filter_by(seat_id=seat.id))
    empty = {"learner_id": None, "left_at": None, "invitation": new_token()}
    connection.execute(update(seats).filter_by(id=seat.id).values(empty))
    if seat.learner_id or seat.left_at:
        change_log.record(connection, seat.class_id, by, f"Emptied the roster’s row of {seat.name}.", seat.id)
        score_changes.after_seat_change(connection, seat.id)


def remove(connection: Connection, seat: Seat, by: str) -> None:
    connection.execute(delete(seats).filter_by(id=seat.id))
    change_log.record(connection, seat.class_id, by, f"Removed {seat.name} ({seat.email}) from the class.")


def _seat_of(connection: Connection, class_id: int, learner_id: int) -> Seat | None:
    return next((each for each in memberships.held_by(connection, learner_id) if each.class_id == class_id), None)


def _absorb(connection: Connection, joined: Seat, row: Seat) -> None:
    """For a learner who joined by link, and now claims a roster's row: moves the first seat's adjustments and log."""
    if joined.listed:
        raise ConflictError("This account already has a row of this class's roster. The link is someone else's.")
    for had in connection.execute(select(adjustments).filter_by(seat_id=joined.id)).all():
        key = {"seat_id": row.id, "assignment_id": had.assignment_id}
        own = connection.execute(delete(adjustments).filter_by(**key).returning(adjustments)).first() or had
        extended_to = max(filter(None, (had.extended_to, own.extended_to)), default=None)
        overridden = had if own.override is None else own
        connection.execute(insert(adjustments).values(overridden._asdict() | key | {"extended_to": extended_to}))
    connection.execute(update(tables.change_log).filter_by(seat_id=joined.id).values(seat_id=row.id))
    connection.execute(delete(seats).filter_by(id=joined.id))


def _keep_grades(connection: Connection, seat: Seat) -> None:
    """This includes the grades of withdrawn assignments, which may be assigned again."""
    ever_set = assignments.where(connection, tables.assignments.c.class_id == seat.class_id)
    grades.keep(connection, seat, [each.slug for each in ever_set])
