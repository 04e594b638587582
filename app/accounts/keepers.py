"""Which accounts a teacher may reset.

An account that is made through a class's link has a teacher of that class as its keeper. A reset lets a teacher into
the account, so it loses its keeper once it joins another teacher's class or any staff, or is linked to an LMS. From
then on only the operator can reset it.
"""

from collections.abc import Collection

from sqlalchemy import Connection, delete, update

from app.storage.tables import accounts, links


def shut_out(connection: Connection, learner_id: int, *, unless_among: Collection[int] = ()) -> None:
    """Voids any reset link that a teacher has made, and removes the keeper unless their id is in `unless_among`."""
    kept = update(accounts).where(accounts.c.learner_id == learner_id, accounts.c.keeper_id.not_in(unless_among))
    connection.execute(kept.values(keeper_id=None))
    connection.execute(delete(links).where(links.c.learner_id == learner_id, links.c.seat_id.is_not(None)))
