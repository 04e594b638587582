"""Limits how fast anyone can guess passwords or make accounts."""

from datetime import timedelta

from sqlalchemy import Connection, delete, func, insert, select

from app.accounts.learners import digest, new_token
from app.clock import now
from app.errors import ThrottledError
from app.storage.tables import guesses

WINDOW_MINUTES = 15
# The first limit is the lowest, so that one stranger cannot lock an account's owner out everywhere.
PER_ACCOUNT_AND_IP = 10
PER_ACCOUNT = 50
PER_IP = 1000


def note(connection: Connection, target: str | None, ip_address: str) -> int:
    """Counts one try, and gives its id. Raises ThrottledError if a limit is reached.

    `target` is the stored hash of the password that is being tried, so a new password starts with no tries against it.
    It is None when someone chooses a password, which counts only against their IP address.
    """
    connection.execute(delete(guesses).where(guesses.c.made_at < now() - timedelta(minutes=WINDOW_MINUTES)))
    target_hash, address_hash = digest(target or new_token()), digest(ip_address)
    theirs, from_there = guesses.c.target_hash == target_hash, guesses.c.address_hash == address_hash
    limits = [
        (theirs & from_there, PER_ACCOUNT_AND_IP, "for one account from one IP address"),
        (theirs, PER_ACCOUNT, "for one account"),
        (from_there, PER_IP, "from one IP address"),
    ]
    for which, limit, whose in limits:
        if connection.execute(select(func.count()).where(which)).scalar_one() >= limit:
            raise ThrottledError(f"Too many tries: the limit {whose} is {limit} in {WINDOW_MINUTES} minutes.")
    values = {"target_hash": target_hash, "address_hash": address_hash, "made_at": now()}
    guess: int = connection.execute(insert(guesses).returning(guesses.c.id), values).scalar_one()
    return guess


def withdraw(connection: Connection, noted: list[int]) -> None:
    """A right password does not count. It clears no earlier guesses, which may have been someone else's."""
    connection.execute(delete(guesses).where(guesses.c.id.in_(noted)))
