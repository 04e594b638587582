"""Takes scores out of the outbox, and notes what became of them.

Only one node at a time holds a learner's score for a link. It sends the score as it stands, under a timestamp later
than any before. So scores arrive in order, and a platform would turn away one that a frozen node sent too late.
"""

import functools
import math
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, delete, select, union, update

from app.classes import grades, memberships
from app.clock import now
from app.lti import links
from app.lti.calls import PlatformError, RateLimitError, UnavailableError
from app.lti.links import Link
from app.storage.tables import lti_links, lti_members, lti_scores

AT_ONCE = 8
# How many rows one transaction looks at. Many need no request, but other writers wait meanwhile.
LOOKED_AT = 32
SENDING_SECONDS = 12
# After a crash, the scores that the node held wait this long.
HELD = timedelta(seconds=SENDING_SECONDS + 3)
# Moodle compares timestamps in whole seconds.
APART = timedelta(seconds=1)
LONGEST_WAIT_SECONDS = 600
DOUBTFUL_TRIES = 10


@dataclass(frozen=True)
class Delivery:
    link: Link
    seat_id: int
    subject: str
    revision: int
    tries: int
    stamped_at: datetime
    points: float | None
    """None takes the grade away."""
    maximum: float
    solved: bool
    submitted_at: datetime | None
    may_replace: float
    """The largest share of the points that it may overwrite. A grade above that did not come from here."""


def platforms_with_work(connection: Connection) -> list[int]:
    scores = select(lti_links.c.platform_id).join(lti_scores).where(_is_due())
    return list(
        connection.scalars(union(scores, select(lti_links.c.platform_id).where(lti_links.c.next_read_at <= now())))
    )


def take(connection: Connection, platform_id: int) -> list[Delivery] | None:
    """The next scores to send, which this node now holds. None once nothing is due."""
    query = select(lti_scores, lti_members.c.subject).join(lti_links).where(lti_links.c.platform_id == platform_id)
    query = query.join(lti_members, lti_members.c.seat_id == lti_scores.c.seat_id).where(_is_due())
    rows = connection.execute(query.order_by(lti_scores.c.next_try_at).limit(LOOKED_AT)).all()
    link_of = functools.cache(functools.partial(links.get, connection))
    assignment_of = functools.cache(lambda link_id: links.assignment_of(connection, link_of(link_id)))
    taken: list[Delivery] = []
    for row in rows:
        link = link_of(row.link_id)
        seat = memberships.find(connection, link.class_id, row.seat_id)
        if delivery := _take_one(connection, row, link, grades.of_seat(connection, seat, assignment_of(link.id))):
            taken.append(delivery)
        if len(taken) == AT_ONCE:
            break
    return taken if rows else None


def settle(connection: Connection, outcomes: list[tuple[Delivery, PlatformError | None]]) -> None:
    for delivery, error in outcomes:
        # A later timestamp means that another node has taken over.
        ours = update(lti_scores).filter_by(
            link_id=delivery.link.id, seat_id=delivery.seat_id, stamped_at=delivery.stamped_at
        )
        problem = str(error) if error else None
        connection.execute(ours.values(held_until=delivery.stamped_at + APART, accepted=not error, problem=problem))
        after: dict[str, Any] = {"next_try_at": None, "tries": 0, "forced": False}
        if error and _is_worth_retrying(error, delivery.tries):
            after = {
                "next_try_at": now() + timedelta(seconds=wait_after(error, delivery.tries)),
                "tries": delivery.tries,
            }
        # A score that has changed meanwhile is due again as it is.
        connection.execute(ours.filter_by(revision=delivery.revision).values(after))


def wait_after(error: PlatformError, failures: int) -> float:
    """How many seconds to wait before the next try."""
    growing = min(1.5 ** min(failures - 1, 20), LONGEST_WAIT_SECONDS)
    return max(growing, error.seconds if isinstance(error, RateLimitError) else 0)


def _is_due() -> ColumnElement[bool]:
    held_until = lti_scores.c.held_until
    return (lti_scores.c.next_try_at <= now()) & (held_until.is_(None) | (held_until <= now()))


def _take_one(connection: Connection, row: Row[*tuple[Any, ...]], link: Link, grade: grades.Grade) -> Delivery | None:
    key = {"link_id": row.link_id, "seat_id": row.seat_id}
    points, maximum = grade.score.points if grade.graded else None, grade.terms.points
    if not link.is_graded or (points is None and row.stamped_at is None):
        connection.execute(delete(lti_scores).filter_by(**key))
        return None
    if row.accepted and (row.points, row.maximum) == (points, maximum):
        connection.execute(update(lti_scores).filter_by(**key).values(next_try_at=None))
        return None
    stamped_at, highest = now(), max(row.highest or 0, (points or 0) / maximum)
    tried = {"points": points, "maximum": maximum, "highest": highest, "accepted": False}
    connection.execute(
        update(lti_scores).filter_by(**key).values(stamped_at=stamped_at, held_until=stamped_at + HELD, **tried)
    )
    return Delivery(
        link,
        row.seat_id,
        row.subject,
        row.revision,
        row.tries + 1,
        stamped_at,
        points,
        maximum,
        solved=grade.solved_at is not None,
        submitted_at=grade.score.counted.submitted_at if grade.score.counted else None,
        may_replace=math.inf if row.forced else highest,
    )


def _is_worth_retrying(error: PlatformError, tries: int) -> bool:
    # Some platforms limit the rate with a bare 403.
    # Moodle answers 409, and Canvas 400, to a timestamp behind their clock.
    is_doubtful = error.answered in (401, 403, 409) or (error.answered == 400 and "timestamp" in str(error).lower())
    return isinstance(error, UnavailableError) or (is_doubtful and tries < DOUBTFUL_TRIES)
