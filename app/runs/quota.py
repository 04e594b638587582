"""Bounds what can be stored: a total for each guest, and a daily share for each IP address and account."""

from collections.abc import Callable
from datetime import timedelta
from typing import Any, Concatenate, ParamSpec, TypeVar

from sqlalchemy import ColumnElement, Connection, ScalarSelect, Table, bindparam, delete, exists, func, literal, select
from sqlalchemy.dialects import postgresql, sqlite

from app.accounts.learners import Learner, digest
from app.clock import now
from app.errors import ThrottledError, TooLargeError
from app.settings import Settings
from app.storage import tables
from app.storage.tables import daily_shares, sessions

P = ParamSpec("P")
T = TypeVar("T")

DAY = timedelta(days=1)
# For a row's small columns and its indexes. Without it, empty drafts would be free.
ROW_BYTES = 1024
# A whole class may be behind one IP address, and no one account must be able to use up its share.
ACCOUNT_SHARES_PER_ADDRESS = 8


def _total(table: Table, *sizes: ColumnElement[int]) -> ScalarSelect[Any]:
    row = sum((func.coalesce(size, 0) for size in sizes), literal(ROW_BYTES))
    return select(func.coalesce(func.sum(row), 0)).where(table.c.learner_id == bindparam("learner")).scalar_subquery()


_run, _length = tables.runs.c, func.length
_DRAFTS = sum((_total(each, _length(each.c.code)) for each in (tables.drafts, tables.earlier_drafts)), literal(0))
# Code counts as the learner sees it, however well it compresses.
_RUNS = _total(
    tables.runs, func.coalesce(_run.code_bytes, _length(_run.code)), _length(_run.snippet), _length(_run.report)
)
_DRAFT_BYTES = select(_DRAFTS)
_ALL_BYTES = select(_DRAFTS + _RUNS)
_REPORT_BYTES = select(_length(_run.report)).where(_run.number == bindparam("run"))
_HAS_ACCOUNT = select(exists().where(tables.accounts.c.learner_id == bindparam("learner")))
_OWNER = select(sessions.c.learner_id).where(sessions.c.token_hash == bindparam("token_hash"))
_ADD = {
    name: (insert := dialect.insert(daily_shares))
    .on_conflict_do_update(index_elements=["payer"], set_={"bytes": daily_shares.c.bytes + insert.excluded.bytes})
    .returning(daily_shares.c.bytes)
    for name, dialect in {"sqlite": sqlite, "postgresql": postgresql}.items()
}


def change_drafts(
    connection: Connection,
    learner: Learner,
    settings: Settings,
    address: str,
    change: Callable[Concatenate[Connection, Learner, P], T],
    *args: P.args,
    **kwargs: P.kwargs,
) -> T:
    """Makes a change to the learner's drafts or earlier drafts, and charges for what it adds."""

    def measure() -> tuple[int | None, int]:
        learner_id = connection.scalar(_OWNER, {"token_hash": learner.token_hash})
        return learner_id, connection.execute(_DRAFT_BYTES, {"learner": learner_id}).scalar_one()

    _, before = measure()
    result = change(connection, learner, *args, **kwargs)
    learner_id, after = measure()
    if learner_id is not None and after != before:
        _charge(connection, settings, learner_id, address, after - before)
    return result


def charge_run(connection: Connection, settings: Settings, learner_id: int, address: str, *texts: str | None) -> None:
    """For a run that has just been added, with this code and snippet."""
    _charge(connection, settings, learner_id, address, ROW_BYTES + sum(len(text.encode()) for text in texts if text))


def charge_report(connection: Connection, learner_id: int, address: str, run_number: int) -> None:
    """An accepted run's report is never refused, but it counts against what comes next."""
    size = connection.execute(_REPORT_BYTES, {"run": run_number}).scalar_one()
    for payer in _payers(learner_id, address, guest=_is_guest(connection, learner_id)):
        _add(connection, payer, size)


def renew_shares(connection: Connection) -> None:
    connection.execute(delete(daily_shares).where(daily_shares.c.since < now() - DAY))


def _charge(connection: Connection, settings: Settings, learner_id: int, address: str, size: int) -> None:
    """Raises if a limit is passed, which undoes the whole transaction. A change that frees space is always allowed."""
    guest = _is_guest(connection, learner_id)
    if guest and size > 0:
        stored = connection.execute(_ALL_BYTES, {"learner": learner_id}).scalar_one()
        if stored > settings.guest_mib << 20:
            raise TooLargeError(
                f"A guest can store {settings.guest_mib} MiB, and this would pass that limit. "
                "Sign up to store more; your work comes with you."
            )
    for payer, (who, shares) in _payers(learner_id, address, guest=guest).items():
        limit = shares * settings.daily_mib
        if _add(connection, payer, size) > limit << 20 and size > 0:
            advice = "Sign in, or try again tomorrow." if guest else "Try again tomorrow."
            raise ThrottledError(f"{who} can store {limit} MiB a day, and this would pass that limit. {advice}")


def _payers(learner_id: int, address: str, *, guest: bool) -> dict[str, tuple[str, int]]:
    """Whose daily shares the bytes count against. Each comes with its name in a refusal, and its number of shares."""
    if guest:
        return {f"guests at {address}": ("The guests at one IP address", 1)}
    return {
        f"account {learner_id}": ("An account", 1),
        f"accounts at {address}": ("The accounts at one IP address", ACCOUNT_SHARES_PER_ADDRESS),
    }


def _is_guest(connection: Connection, learner_id: int) -> bool:
    return not connection.scalar(_HAS_ACCOUNT, {"learner": learner_id})


def _add(connection: Connection, payer: str, size: int) -> int:
    """Gives the payer's bytes so far."""
    row = {"payer": digest(payer), "since": now(), "bytes": size}
    total: int = connection.execute(_ADD[connection.engine.name], row).scalar_one()
    return total
