"""Opens and migrates the database, and runs its transactions off the event loop."""

import asyncio
import logging
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from typing import Concatenate, ParamSpec, TypeVar

from alembic import command
from alembic.config import Config
from alembic.script import ScriptDirectory
from alembic.util import CommandError
from sqlalchemy import Connection, Engine
from sqlalchemy.exc import DatabaseError, DBAPIError, InternalError, OperationalError

from app.accounts.learners import Learner
from app.errors import SetupError, StorageError
from app.settings import Settings
from app.storage.engines import POSTGRESQL, SQLITE_PATIENCE, connect_postgresql, connect_sqlite, first_line
from app.storage.health import probe_postgresql, probe_sqlite
from app.storage.locks import take_write_lock

log = logging.getLogger(__name__)

P = ParamSpec("P")
T = TypeVar("T")

FILE_NAME = "paperkata.sqlite3"
READERS = 4
LEARNERS_WRITERS = 4
CONNECTIONS = READERS + LEARNERS_WRITERS + 1


class Database:
    """Write transactions that could touch the same rows run one at a time, across all nodes, so none can race."""

    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        # With threads of their own, pages never wait behind a burst of writes.
        self._readers = ThreadPoolExecutor(READERS, "database-reader")
        self._writer = ThreadPoolExecutor(1, "database-writer")
        alone = engine.name == "sqlite"
        self._learners_writers = self._writer if alone else ThreadPoolExecutor(LEARNERS_WRITERS, "learner-writer")
        self._write_failed = False

    async def read(self, query: Callable[Concatenate[Connection, P], T], *args: P.args, **kw: P.kwargs) -> T:
        def work() -> T:
            with self.reading() as connection:
                return query(connection, *args, **kw)

        return await asyncio.wrap_future(self._readers.submit(work))

    async def write(self, change: Callable[Concatenate[Connection, P], T], *args: P.args, **kw: P.kwargs) -> T:
        def work() -> T:
            with self.writing() as connection:
                return change(connection, *args, **kw)

        return await asyncio.wrap_future(self._writer.submit(work))

    async def write_own(
        self, change: Callable[Concatenate[Connection, Learner, P], T], owner: Learner, *args: P.args, **kw: P.kwargs
    ) -> T:
        """For a change to one learner's rows alone. On PostgreSQL, different learners' changes run side by side."""

        def work() -> T:
            with self.writing(owner) as connection:
                return change(connection, owner, *args, **kw)

        return await asyncio.wrap_future(self._learners_writers.submit(work))

    async def check_health(self) -> None:
        """Raises StorageError unless a run could be stored."""
        if self.engine.name == "sqlite":
            await self.read(probe_sqlite)
        else:
            await self.read(probe_postgresql, large=self._write_failed)
            self._write_failed = False

    async def scrub(self) -> None:
        """Empties SQLite's write-ahead log, in which deleted rows would stay readable."""
        if self.engine.name == "sqlite":
            await asyncio.wrap_future(self._writer.submit(self._empty_log))

    def _empty_log(self) -> None:
        with suppress(StorageError), self.reading() as connection:
            # Every writer waits for this, so it soon gives up if a backup is reading. The next sweep tries again.
            connection.exec_driver_sql("PRAGMA busy_timeout=500")
            try:
                connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")
            finally:
                connection.exec_driver_sql(f"PRAGMA {SQLITE_PATIENCE}")

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        try:
            with self.engine.connect() as connection:
                yield connection
        except (OperationalError, InternalError) as error:
            raise self._failure(error, f"The server cannot read its database ({error.orig}).") from error

    @contextmanager
    def writing(self, owner: Learner | None = None) -> Iterator[Connection]:
        try:
            with self.engine.begin() as connection:
                take_write_lock(connection, owner)
                yield connection
        except (OperationalError, InternalError) as error:
            self._write_failed = True
            raise self._failure(
                error, f"The server could not save this ({error.orig}). Its disk may be full; earlier work is safe."
            ) from error

    def close(self) -> None:
        self._readers.shutdown()
        self._writer.shutdown()
        self._learners_writers.shutdown()
        self.engine.dispose()

    def _failure(self, error: DBAPIError, on_sqlite: str) -> StorageError:
        if self.engine.name == "sqlite":
            return StorageError(on_sqlite)
        # Learners read the refusal, and PostgreSQL's messages name hosts and roles.
        log.error("PostgreSQL failed: %s", first_line(error))
        return StorageError("The server cannot use its database just now; earlier work is safe. Try again soon.")


def open_database(settings: Settings) -> Database:
    """Creates the tables if need be, and brings them up to date."""
    path = settings.data_dir / FILE_NAME
    if settings.database_url:
        name, engine = POSTGRESQL, connect_postgresql(settings.database_url.get_secret_value(), CONNECTIONS)
    else:
        name, engine = str(path), connect_sqlite(path)
    try:
        _migrate(engine)
    except DatabaseError as error:
        raise SetupError(f"Cannot open {name}: {first_line(error)}.") from error
    except CommandError as error:
        raise SetupError(f"Cannot open {name}, which a newer Paperkata may have written: {error}.") from error
    finally:
        engine.dispose()
    return Database(engine)


def known_revisions() -> set[str]:
    """The versions of the schema that this release can open."""
    return {each.revision for each in ScriptDirectory.from_config(_migrations()).walk_revisions()}


def _migrate(engine: Engine) -> None:
    with engine.begin() as connection:
        if engine.name == "sqlite":
            # SQLite alters a table by copying and dropping it, and the drop would cascade to every child row.
            connection.exec_driver_sql("PRAGMA foreign_keys=OFF")
        # Of two nodes that start together, the second waits here and then finds nothing to do.
        take_write_lock(connection)
        command.upgrade(_migrations(connection), "head")


def _migrations(connection: Connection | None = None) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", "app.storage:migrations")
    return config
