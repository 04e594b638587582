"""Copies a SQLite site into PostgreSQL: all of it, or nothing."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from sqlalchemy import Connection, Table, column, func, insert, select, table
from sqlalchemy.exc import DBAPIError, OperationalError

from app.errors import SetupError, StorageError
from app.settings import Settings
from app.storage.database import FILE_NAME, Database, open_database
from app.storage.engines import first_line
from app.storage.tables import metadata

# A run with its report can reach a megabyte.
BATCH_ROWS = 200

_SEQUENCES = table("sqlite_sequence", column("name"), column("seq"))


def move_site(settings: Settings) -> dict[str, int]:
    """Gives each table's number of rows. The SQLite file stays where it is."""
    path = settings.data_dir / FILE_NAME
    if settings.database_url is None:
        raise SetupError("Set PAPERKATA_DATABASE_URL to the PostgreSQL database that the site should move into.")
    if not path.is_file():
        raise SetupError(f"There is no site at {path}. Name its folder with --data-dir.")
    with (
        closing(open_database(settings.model_copy(update={"database_url": None}))) as old,
        _alone(old, path) as source,
        closing(open_database(settings)) as new,
    ):
        try:
            with new.writing() as target:
                _require_empty(target)
                return {each.name: _copy(each, source, target) for each in metadata.sorted_tables}
        except StorageError as error:
            raise SetupError(f"Nothing was moved. {error}") from error


@contextmanager
def _alone(database: Database, path: Path) -> Iterator[Connection]:
    """What a running site saved after the copy began would be left behind."""
    with database.engine.connect() as connection:
        try:
            # With a write-ahead log, this lock is refused while any other process has the file open.
            for statement in ("PRAGMA busy_timeout=0", "PRAGMA locking_mode=EXCLUSIVE", "BEGIN EXCLUSIVE"):
                connection.exec_driver_sql(statement)
        except OperationalError as error:
            raise SetupError(f"{path} is in use. Stop the site, then move it.") from error
        yield connection


def _require_empty(target: Connection) -> None:
    if used := [each.name for each in metadata.sorted_tables if _count(each, target)]:
        raise SetupError(f"The PostgreSQL database already holds a site ({', '.join(used)}). Name an empty one.")


def _copy(each: Table, source: Connection, target: Connection) -> int:
    try:
        for rows in source.execute(select(each).order_by(*each.primary_key)).mappings().partitions(BATCH_ROWS):
            target.execute(insert(each), [dict(row) for row in rows])
    except DBAPIError as error:
        raise SetupError(
            f"Nothing was moved: the table {each.name} could not be copied ({first_line(error)})."
        ) from error
    expected, copied = _count(each, source), _count(each, target)
    if copied != expected:
        raise SetupError(f"Nothing was moved: {copied} of the {expected} rows of {each.name} arrived.")
    if (key := each.autoincrement_column) is not None:
        # SQLite's own counter also remembers deleted rows, whose numbers must not come back.
        counted = source.scalar(select(_SEQUENCES.c.seq).where(_SEQUENCES.c.name == each.name))
        if last := counted or source.scalar(select(func.max(key))):
            target.execute(select(func.setval(func.pg_get_serial_sequence(each.name, key.name), last)))
    return copied


def _count(each: Table, connection: Connection) -> int:
    return connection.execute(select(func.count()).select_from(each)).scalar_one()
