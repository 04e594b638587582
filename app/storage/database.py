"""Opens and migrates the database, and runs its transactions off the event loop."""

import asyncio
import logging
import sqlite3
import tempfile
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Concatenate, ParamSpec, TypeVar

from alembic import command
from alembic.config import Config
from alembic.script import ScriptDirectory
from alembic.util import CommandError
from sqlalchemy import URL, Connection, Engine, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError, DatabaseError, DBAPIError, InternalError, OperationalError

from app.accounts.learners import Learner
from app.errors import SetupError, StorageError
from app.settings import Settings
from app.storage.locks import take_write_lock

log = logging.getLogger(__name__)

P = ParamSpec("P")
T = TypeVar("T")

FILE_NAME = "paperkata.sqlite3"
READERS = 4
LEARNERS_WRITERS = 4

# Room for an ordinary run with its report, several times over.
PROBE_BYTES = 256 << 10

_PATIENT = "busy_timeout=30000"
_POSTGRESQL = "the database of PAPERKATA_DATABASE_URL"
# Left to TCP, a server that has vanished would hold a thread for a quarter of an hour or more.
_POSTGRESQL_OPTIONS = {"connect_timeout": "10", "tcp_user_timeout": "30000", "keepalives_idle": "10"}
# SQL_ASCII, the default on a host with no locale, keeps whatever bytes it is given.
_WHOLE_ENCODINGS = ("UTF8", "SQL_ASCII")


class Database:
    """Write transactions that could touch the same rows run one at a time, across all nodes, so none can race."""

    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        # With threads of their own, pages never wait behind a burst of writes.
        self._readers = ThreadPoolExecutor(READERS, "database-reader")
        self._writer = ThreadPoolExecutor(1, "database-writer")
        alone = engine.name == "sqlite"
        self._learners_writers = self._writer if alone else ThreadPoolExecutor(LEARNERS_WRITERS, "learner-writer")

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
        """For a change to one learner's rows alone. On PostgreSQL, different learners' run side by side."""

        def work() -> T:
            with self.writing(owner) as connection:
                return change(connection, owner, *args, **kw)

        return await asyncio.wrap_future(self._learners_writers.submit(work))

    async def check_health(self) -> None:
        """Raises StorageError unless a run could be stored."""
        await self.read(_check_health)

    async def scrub(self) -> None:
        """Empties SQLite's write-ahead log, in which deleted rows would stay readable."""
        if self.engine.name == "sqlite":
            await asyncio.wrap_future(self._writer.submit(self._empty_log))

    def _empty_log(self) -> None:
        with suppress(StorageError), self.reading() as connection:
            # Every writer waits behind this. So it gives way to a long reader, such as a backup, until the next sweep.
            connection.exec_driver_sql("PRAGMA busy_timeout=500")
            try:
                connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")
            finally:
                connection.exec_driver_sql(f"PRAGMA {_PATIENT}")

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
        name, engine = _POSTGRESQL, _postgresql(settings.database_url.get_secret_value())
    else:
        name, engine = str(path), _sqlite(path)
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


def first_line(error: DBAPIError) -> str:
    """The driver's message, without the details, in which PostgreSQL quotes rows."""
    return str(error.orig).partition("\n")[0]


def _check_health(connection: Connection) -> None:
    if connection.engine.name != "sqlite":
        if connection.exec_driver_sql("SHOW transaction_read_only").scalar_one() == "on":
            raise StorageError("The server's database is read-only.")
        return
    connection.exec_driver_sql("SELECT 1 FROM alembic_version").all()
    # A small write to the database proves nothing: it can reuse the log's space on a disk that has no more.
    try:
        with tempfile.TemporaryFile(dir=Path(str(connection.engine.url.database)).resolve().parent) as probe:
            probe.write(bytes(PROBE_BYTES))
    except OSError as error:
        raise StorageError(f"The server cannot save work ({error.strerror}). Its disk may be full.") from error


def _postgresql(address: str) -> Engine:
    try:
        url = make_url(address)
        engine = create_engine(
            url.set(drivername="postgresql+psycopg", query={**_POSTGRESQL_OPTIONS, **url.query}),
            client_encoding="utf8",
            hide_parameters=True,
            pool_size=READERS + LEARNERS_WRITERS + 1,
            pool_pre_ping=True,
            # At any stricter level a transaction would see the data as it was before it got the write lock.
            isolation_level="READ COMMITTED",
        )
        with engine.connect() as connection:
            encoding = connection.exec_driver_sql("SHOW server_encoding").scalar_one()
    except DatabaseError as error:
        raise SetupError(f"Cannot open {_POSTGRESQL}: {first_line(error)}.") from error
    # A mistyped host, port or option in the URL gives one of these.
    except (ArgumentError, ValueError) as error:
        raise SetupError(f"Cannot open {_POSTGRESQL}, whose host, port or options are malformed: {error}.") from error
    if encoding not in _WHOLE_ENCODINGS:
        engine.dispose()
        raise SetupError(f"Cannot use {_POSTGRESQL}: {encoding} cannot hold every name. Create it with ENCODING UTF8.")
    return engine


def _sqlite(path: Path) -> Engine:
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        # The folder may be one that others can read. SQLite gives its other files this one's permissions.
        with suppress(FileExistsError):
            path.touch(0o600, exist_ok=False)
    except OSError as error:
        raise SetupError(f"Cannot keep data in {path.parent}: {error.strerror}.") from error
    # Errors end up in the log, and a statement's parameters hold learners' code.
    engine = create_engine(URL.create("sqlite", database=str(path)), hide_parameters=True)
    event.listen(engine, "connect", _configure_sqlite)
    return engine


def _configure_sqlite(connection: sqlite3.Connection, _: object) -> None:
    # Left to itself the driver begins a transaction only at the first write, after the reads that decided it.
    connection.isolation_level = None
    # With the usual 4 KiB, a page often has no room for the next run, and that gap is a sixth of the file.
    # It applies only to a new database.
    connection.execute("PRAGMA page_size=1024")
    # FULL waits for the disk at each commit, so that a power cut loses nothing that was accepted.
    # Whether deleted rows are overwritten by default depends on how SQLite was built.
    for pragma in (_PATIENT, "journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", "secure_delete=ON"):
        connection.execute(f"PRAGMA {pragma}")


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
