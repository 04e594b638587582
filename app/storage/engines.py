"""How to connect to PostgreSQL and to SQLite, and the options that each one needs."""

import sqlite3
from contextlib import suppress
from pathlib import Path

from sqlalchemy import URL, Engine, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError, DatabaseError, DBAPIError

from app.errors import SetupError

SQLITE_PATIENCE = "busy_timeout=30000"
POSTGRESQL = "the database of PAPERKATA_DATABASE_URL"
# Left to TCP, a server that has vanished would hold a thread for a quarter of an hour or more.
_POSTGRESQL_OPTIONS = {"connect_timeout": "10", "tcp_user_timeout": "30000", "keepalives_idle": "10"}
# SQL_ASCII, the default on a host with no locale, keeps whatever bytes it is given.
_WHOLE_ENCODINGS = ("UTF8", "SQL_ASCII")


def connect_postgresql(address: str, connections: int) -> Engine:
    try:
        url = make_url(address)
        engine = create_engine(
            url.set(drivername="postgresql+psycopg", query={**_POSTGRESQL_OPTIONS, **url.query}),
            client_encoding="utf8",
            hide_parameters=True,
            pool_size=connections,
            pool_pre_ping=True,
            # At any stricter level a transaction would see the data as it was before it got the write lock.
            isolation_level="READ COMMITTED",
        )
        with engine.connect() as connection:
            encoding = connection.exec_driver_sql("SHOW server_encoding").scalar_one()
    except DatabaseError as error:
        raise SetupError(f"Cannot open {POSTGRESQL}: {first_line(error)}.") from error
    # A mistyped host, port or option in the URL gives one of these.
    except (ArgumentError, ValueError) as error:
        raise SetupError(f"Cannot open {POSTGRESQL}, whose host, port or options are malformed: {error}.") from error
    if encoding not in _WHOLE_ENCODINGS:
        engine.dispose()
        raise SetupError(f"Cannot use {POSTGRESQL}: {encoding} cannot hold every name. Create it with ENCODING UTF8.")
    return engine


def connect_sqlite(path: Path) -> Engine:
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
    for pragma in (SQLITE_PATIENCE, "journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", "secure_delete=ON"):
        connection.execute(f"PRAGMA {pragma}")


def first_line(error: DBAPIError) -> str:
    """The driver's message, without the details, in which PostgreSQL quotes rows."""
    return str(error.orig).partition("\n")[0]
