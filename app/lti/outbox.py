"""Notes which scores a platform must hear of, in the transaction that changes them."""

from sqlalchemy import Connection, Select, exists, literal, select
from sqlalchemy.dialects import postgresql, sqlite

from app.clock import now
from app.storage.columns import Moment
from app.storage.tables import lti_links, lti_members, lti_scores

_ANY_LINK = select(exists(lti_links))


def add(connection: Connection, scores: Select[int, int]) -> None:
    """`scores` selects the seat's id and the assignment's id of each score that may have changed."""
    # This is called at the end of every run. On a site with no LMS, asking is cheaper than building the insert.
    if not connection.scalar(_ANY_LINK):
        return
    changed, at = scores.subquery(), now()
    wanted = (
        select(lti_links.c.id, changed.c.seat_id, literal(at, Moment))
        .join_from(changed, lti_links, lti_links.c.assignment_id == changed.c.assignment_id)
        .join(lti_members, lti_members.c.seat_id == changed.c.seat_id)
        .where(lti_links.c.line_item_url.is_not(None))
    )
    insert = sqlite.insert(lti_scores) if connection.engine.name == "sqlite" else postgresql.insert(lti_scores)
    again = {"revision": lti_scores.c.revision + 1, "next_try_at": at, "tries": 0}
    rows = insert.from_select(["link_id", "seat_id", "next_try_at"], wanted)
    connection.execute(rows.on_conflict_do_update(index_elements=["link_id", "seat_id"], set_=again))
