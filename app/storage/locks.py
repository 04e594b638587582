"""The locks that let a write transaction read, decide and write without a race, on any number of nodes."""

from sqlalchemy import Connection, text

from app.accounts.learners import Learner

# Frees the locks of a node that froze, or lost its network, while holding them.
_TIME_OUT = "set_config('idle_in_transaction_session_timeout', '30s', true)"
# An advisory lock is named by two numbers. Here the first is 1 for the site, 2 for a cookie and 3 for a learner.
_SITE = text(f"SELECT {_TIME_OUT}, pg_advisory_xact_lock(1, 0)")
# A guest may have no id yet, and an account may have several cookies. So both are locked, always in this order.
_LEARNER = text(
    f"SELECT {_TIME_OUT}, pg_advisory_xact_lock_shared(1, 0), "
    "pg_advisory_xact_lock(2, hashtext(:token)), pg_advisory_xact_lock(3, hashtext(:id))"
)


def take_write_lock(connection: Connection, owner: Learner | None = None) -> None:
    """Waits until no other transaction writes. With an `owner`, other learners' own writes may go on beside it."""
    if connection.engine.name == "sqlite":
        connection.exec_driver_sql("BEGIN IMMEDIATE")
    elif owner is None:
        connection.execute(_SITE)
    else:
        connection.execute(_LEARNER, {"token": owner.token_hash, "id": str(owner.id or owner.token_hash)})
