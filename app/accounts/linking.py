"""Merges the account that an LMS's launch made into one that its owner already had."""

from sqlalchemy import Connection, delete, update

from app.accounts import accounts, keepers, merging, sessions
from app.accounts.accounts import Credential
from app.accounts.learners import Account
from app.accounts.sessions import Browser
from app.classes import admissions, change_log, classes, memberships
from app.errors import ConflictError
from app.lti import people
from app.storage.tables import Role, identities, learners, seats


def link(connection: Connection, browser: Browser, launched: Account, credential: Credential) -> None:
    """`credential` opens the account that stays."""
    own = accounts.confirm(connection, credential)
    if accounts.has_password(connection, launched.id):
        raise ConflictError("This account has a password of its own, so it cannot become part of another.")
    if not connection.execute(update(identities).filter_by(learner_id=launched.id).values(learner_id=own.id)).rowcount:
        raise ConflictError("This account has just been linked or deleted.")
    merging.move_work(connection, launched.id, own.id, merging.newer_drafts(connection, launched.id, own.id))
    _move_places(connection, launched, own)
    # Whoever could reset the password would get into the platform's classes too.
    keepers.shut_out(connection, own.id)
    sessions.end_others(connection, launched.id, browser.learner.token_hash)
    sessions.begin(connection, browser, own.id)
    connection.execute(delete(learners).filter_by(id=launched.id))


def _move_places(connection: Connection, launched: Account, own: Account) -> None:
    for class_ in classes.staffed_by(connection, launched.id):
        if (role := class_.role_of(launched.id)) and class_.role_of(own.id) is not Role.TEACHER:
            people.appoint(connection, class_, own, role)
    for seat in memberships.held_by(connection, launched.id):
        class_ = classes.get(connection, seat.class_id)
        if class_.role_of(own.id):
            admissions.mark_left(connection, seat)
            continue
        if any(each.class_id == class_.id and each.listed for each in memberships.held_by(connection, own.id)):
            raise ConflictError(f"Both accounts have a row in {class_.name}. Ask its teacher to remove the other's.")
        admissions.take_seat(connection, class_, seat, own)
        connection.execute(update(seats).filter_by(id=seat.id).values(left_at=seat.left_at, invitation=seat.invitation))
        change = f"Linked the row of {seat.name} to the account of {change_log.name(own)}."
        change_log.record(connection, class_.id, change_log.name(launched), change, seat.id)
