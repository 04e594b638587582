"""What a class's staff see of the outbox: what was sent, what waits, and what was refused and why."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from sqlalchemy import Connection, case, func, select, update

from app.clock import now
from app.lti import links
from app.lti.links import Link
from app.storage.tables import assignments, lti_links, lti_scores, seats

PAGE = 200


class Status(StrEnum):
    REFUSED = "refused"
    WAITING = "waiting"
    SENT = "sent"


@dataclass(frozen=True)
class Column:
    link: Link
    slug: str
    exercise: str
    assigned: bool
    counts: Counter[str]
    """By status."""


@dataclass(frozen=True)
class Entry:
    status: str
    link_id: int
    seat_id: int
    name: str
    title: str
    points: float | None
    maximum: float | None
    stamped_at: datetime | None
    problem: str | None


_WAITS = lti_scores.c.next_try_at.is_not(None)
_RANK = case((_WAITS, 1), (lti_scores.c.accepted, 2), else_=0).label("rank")
_BY_RANK = list(Status)


def columns(connection: Connection, class_id: int) -> list[Column]:
    here = lti_links.c.class_id == class_id
    counted = select(lti_scores.c.link_id, _RANK, func.count()).join(lti_links).where(here)
    counts: defaultdict[int, Counter[str]] = defaultdict(Counter)
    for link_id, rank, count in connection.execute(counted.group_by(lti_scores.c.link_id, "rank")):
        counts[link_id][_BY_RANK[rank]] = count
    set_ = {row.id: row for row in connection.execute(select(assignments).filter_by(class_id=class_id))}
    found = [(link, set_[link.assignment_id]) for link in links.where(connection, here)]
    return [Column(link, row.exercise, row.title, row.assigned, counts[link.id]) for link, row in found]


def entries(connection: Connection, class_id: int, page: int) -> list[Entry]:
    """The refused first, then those that wait."""
    score = lti_scores.c
    query = select(_RANK, score.link_id, score.seat_id, seats.c.name, lti_links.c.title)
    query = query.add_columns(score.points, score.maximum, score.stamped_at, score.problem)
    query = query.select_from(lti_scores.join(lti_links).join(seats, seats.c.id == score.seat_id))
    query = query.where(lti_links.c.class_id == class_id).order_by("rank", seats.c.name, score.seat_id, score.link_id)
    rows = connection.execute(query.limit(PAGE).offset((page - 1) * PAGE))
    return [Entry(_BY_RANK[rank], *rest) for rank, *rest in rows]


def send_again(connection: Connection, class_id: int, only: tuple[int, int] | None = None) -> None:
    """All the class's scores, or `only` that of one (link id, seat id). The single one replaces a higher grade too."""
    theirs = lti_scores.c.link_id.in_(select(lti_links.c.id).filter_by(class_id=class_id))
    again = update(lti_scores).where(theirs)
    if only:
        again = again.filter_by(link_id=only[0], seat_id=only[1]).values(forced=True)
    connection.execute(again.values(revision=lti_scores.c.revision + 1, next_try_at=now(), tries=0, accepted=False))
