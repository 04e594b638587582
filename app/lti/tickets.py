"""In a platform's frame the browser withholds the site's cookie, so a page there carries a ticket in its form.

Only one of our own pages can post a form here, so nobody can push their ticket on someone else.
"""

from datetime import timedelta

from sqlalchemy import ColumnElement, Connection, delete, insert, select

from app.accounts.learners import digest, new_token
from app.clock import now
from app.errors import ForbiddenError
from app.lti.messages import DeepLinkSettings, Message
from app.storage.tables import lti_tickets

LIFETIME = timedelta(hours=1)


class Picking(Message):
    """What the answer to a Deep Linking request needs of it."""

    deployment_id: str
    settings: DeepLinkSettings


def issue(connection: Connection, platform_id: int, learner_id: int, picking: Picking | None = None) -> str:
    """A ticket with `picking` lets a teacher pick exercises. One without signs a browser in, once."""
    token = new_token()
    connection.execute(delete(lti_tickets).where(lti_tickets.c.expires_at < now()))
    values = {"token_hash": digest(token), "learner_id": learner_id, "picking": picking and picking.model_dump()}
    connection.execute(insert(lti_tickets), values | {"platform_id": platform_id, "expires_at": now() + LIFETIME})
    return token


def redeem(connection: Connection, token: str) -> int:
    """Gives the learner's id, once."""
    spent = delete(lti_tickets).where(_is(token), lti_tickets.c.picking.is_(None))
    learner_id: int | None = connection.scalar(spent.returning(lti_tickets.c.learner_id))
    if learner_id is None:
        raise ForbiddenError("That button works once, within an hour. Reload the page in your course to get a new one.")
    return learner_id


def picking_of(connection: Connection, token: str) -> tuple[int, Picking]:
    """The platform's id, and the Deep Linking request that the ticket is for."""
    row = connection.execute(select(lti_tickets).where(_is(token), lti_tickets.c.picking.is_not(None))).first()
    if row is None:
        raise ForbiddenError("This list has been open for over an hour. Close it, and open it again from your course.")
    return row.platform_id, Picking.model_validate(row.picking)


def _is(token: str) -> ColumnElement[bool]:
    return (lti_tickets.c.token_hash == digest(token)) & (lti_tickets.c.expires_at > now())
