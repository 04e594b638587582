"""A course's links to exercises, and the points and deadlines that the platform gives them."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from sqlalchemy import ColumnElement, Connection, delete, insert, select, update

from app.classes import adjustments, assignments, grades, memberships, score_changes
from app.classes.assignments import MOST_POINTS, Assignment
from app.classes.memberships import Seat
from app.clock import now
from app.errors import RefusedError
from app.lti.messages import GRADES, GradeService, Titled
from app.lti.people import BY
from app.lti.platforms import Platform
from app.storage import tables
from app.storage.tables import lti_links, lti_scores
from grader.catalog import Catalog

SCORE = GRADES + "scope/score"
RESULTS = GRADES + "scope/result.readonly"
READ_LINE_ITEMS = GRADES + "scope/lineitem.readonly"
LINE_ITEMS = GRADES + "scope/lineitem"

# A teacher's launch always has the line item read again. A learner's does if the last reading is this old.
STALE = timedelta(minutes=10)
REREAD = timedelta(minutes=1)


@dataclass(frozen=True)
class Link:
    """A row of `lti_links`."""

    id: int
    platform_id: int
    class_id: int
    assignment_id: int
    resource_link_id: str
    title: str
    line_item_url: str | None
    line_items_url: str | None
    scopes: list[str]
    points: float | None
    item_due_at: datetime | None
    launch_due_at: datetime | None
    read_at: datetime | None
    next_read_at: datetime | None

    @property
    def is_graded(self) -> bool:
        return bool(self.line_item_url) and SCORE in self.scopes

    @property
    def is_readable(self) -> bool:
        return READ_LINE_ITEMS in self.scopes or LINE_ITEMS in self.scopes

    @property
    def scope(self) -> str:
        """One access token serves all of a link's requests."""
        return " ".join(self.scopes)

    @property
    def due_at(self) -> datetime | None:
        return self.item_due_at or self.launch_due_at


def record(
    connection: Connection,
    catalog: Catalog,
    platform: Platform,
    class_id: int,
    slug: str,
    given: Titled,
    service: GradeService,
) -> Link:
    """The site hears of a link at its first launch, and assigns its exercise then."""
    assignments.assign(connection, class_id, catalog, [slug], BY)
    assignment = assignments.find(connection, class_id, slug)
    key = {"class_id": class_id, "platform_id": platform.id, "resource_link_id": given.id}
    # A link that now leads to another exercise starts afresh.
    connection.execute(delete(lti_links).filter_by(**key).where(lti_links.c.assignment_id != assignment.id))
    new = insert(lti_links).values(assignment_id=assignment.id, title=assignment.title, scopes=[], **key)
    link_id = connection.scalar(select(lti_links.c.id).filter_by(**key))
    old = get(connection, link_id or connection.execute(new.returning(lti_links.c.id)).scalar_one())
    link = replace(
        old,
        title=given.title or old.title,
        line_item_url=service.lineitem or old.line_item_url,
        line_items_url=service.lineitems or old.line_items_url,
        # A platform may leave the service out of a launch, such as that of someone who is not graded.
        scopes=scopes_among(service.scope) or old.scopes,
    )
    change(connection, old, link)
    return link


def follow_launch(connection: Connection, link: Link, due_at: datetime | None, seat: Seat | None) -> None:
    """`due_at` is the deadline of whoever launched, and `seat` is None for staff."""
    new = link
    if link.is_readable and not (seat and link.read_at and now() - link.read_at < STALE):
        new = replace(new, next_read_at=now())
    # A learner's deadline may be an extension. It becomes the class's only while the class has no deadline and no
    # penalty, so that it can cost others nothing. A teacher's launch then replaces it.
    terms = assignment_of(connection, link).terms
    if seat is None or not (terms.ends_at or terms.late_penalty):
        new = replace(new, launch_due_at=due_at)
    change(connection, link, new)
    if seat and due_at and new.due_at and due_at > new.due_at:
        assignment = assignment_of(connection, link)
        theirs = grades.of_seat(connection, seat, assignment).terms.due_at
        if theirs and due_at > theirs:
            adjustments.extend(connection, seat, assignment, due_at, BY)
    if seat:
        # What was refused, for a learner who had dropped out or an assignment that was not published, may pass now.
        refused = update(lti_scores).filter_by(link_id=link.id, seat_id=seat.id, accepted=False, next_try_at=None)
        connection.execute(refused.values(next_try_at=now()))


def change(connection: Connection, old: Link, new: Link) -> None:
    """Stores the link, and passes what is different on to its assignment and its scores."""
    if new == old:
        return
    connection.execute(update(lti_links).filter_by(id=old.id).values(vars(new)))
    if new.points and new.points != old.points:
        _set_points(connection, assignment_of(connection, new), min(new.points, MOST_POINTS))
    if new.due_at != old.due_at:
        _set_deadline(connection, assignment_of(connection, new), new.due_at)
    if (new.line_item_url, new.is_graded) != (old.line_item_url, old.is_graded):
        connection.execute(update(lti_scores).filter_by(link_id=new.id).values(accepted=False))
        score_changes.after_assignment_change(connection, new.class_id, assignment_of(connection, new).slug)


def scopes_among(offered: Collection[str]) -> list[str]:
    """The offered scopes that the site needs. It takes the one to change line items only if it cannot just read."""
    reading = READ_LINE_ITEMS if READ_LINE_ITEMS in offered else LINE_ITEMS
    return [each for each in (SCORE, RESULTS, reading) if each in offered]


def take_unread(connection: Connection, platform_id: int) -> Link | None:
    """A link whose line item is due to be read. It is due again after REREAD, unless the reading settles it."""
    for link in where(connection, lti_links.c.platform_id == platform_id, lti_links.c.next_read_at <= now()):
        taken = replace(link, read_at=now(), next_read_at=now() + REREAD)
        change(connection, link, taken)
        return taken
    return None


def get(connection: Connection, link_id: int) -> Link:
    [link] = where(connection, lti_links.c.id == link_id)
    return link


def where(connection: Connection, *conditions: ColumnElement[bool]) -> list[Link]:
    query = select(lti_links).where(*conditions).order_by(lti_links.c.id)
    return [Link(**row._asdict()) for row in connection.execute(query)]


def assignment_of(connection: Connection, link: Link) -> Assignment:
    [assignment] = assignments.where(connection, tables.assignments.c.id == link.assignment_id)
    return assignment


def _set_points(connection: Connection, assignment: Assignment, points: float) -> None:
    """An override is in points, so it must grow with them: 8 of 10 may not turn into 8 of 100."""
    scaled = replace(assignment, terms=replace(assignment.terms, points=points))
    assignments.set_terms(connection, assignment, scaled.terms, BY)
    overridden = select(tables.adjustments).filter_by(assignment_id=assignment.id)
    for row in connection.execute(overridden.where(tables.adjustments.c.override.is_not(None))).all():
        seat = memberships.find(connection, assignment.class_id, row.seat_id)
        override = min(round(row.override * points / assignment.terms.points, 4), MOST_POINTS)
        adjustments.override(connection, seat, scaled, override, row.note, BY)


def _set_deadline(connection: Connection, assignment: Assignment, due_at: datetime | None) -> None:
    terms = replace(assignment.terms, due_at=due_at)
    if due_at:
        opens_at, closes_at = terms.opens_at, terms.closes_at
        terms = replace(
            terms, opens_at=opens_at and min(opens_at, due_at), closes_at=closes_at and max(closes_at, due_at)
        )
    # An assignment that holds its notes until the deadline cannot lose that deadline.
    with suppress(RefusedError):
        assignments.set_terms(connection, assignment, terms, BY)
