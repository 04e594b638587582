"""Tries whether the database could store a run, and leaves nothing behind. Each probe raises StorageError if not."""

import logging
import secrets
import tempfile
from pathlib import Path

from sqlalchemy import Connection, insert
from sqlalchemy.exc import DBAPIError

from app.clock import now
from app.errors import StorageError
from app.storage.engines import first_line
from app.storage.tables import receipts

log = logging.getLogger(__name__)

# Room for an ordinary run with its report, several times over.
PROBE_BYTES = 256 << 10


def probe_sqlite(connection: Connection) -> None:
    connection.exec_driver_sql("SELECT 1 FROM alembic_version").all()
    # A small write to the database proves nothing: it can reuse the log's space on a disk that has no more.
    try:
        with tempfile.TemporaryFile(dir=Path(str(connection.engine.url.database)).resolve().parent) as probe:
            probe.write(bytes(PROBE_BYTES))
    except OSError as error:
        raise StorageError(f"The server cannot save work ({error.strerror}). Its disk may be full.") from error


def probe_postgresql(connection: Connection, *, large: bool) -> None:
    """Inserts a row, and rolls it back.

    A small row shows a read-only server or a lost privilege. Only a `large` one is sure to show a full disk. But it
    takes up room until the next vacuum, and anyone can ask for /healthz, so use it only after a real write has failed.
    """
    # Random text does not compress.
    filler = secrets.token_urlsafe(PROBE_BYTES) if large else None
    try:
        connection.execute(insert(receipts).values(id=secrets.token_hex(), expires_at=now(), answer=filler))
    except DBAPIError as error:
        log.error("PostgreSQL cannot store a row: %s", first_line(error))
        raise StorageError("The server cannot save work. Its database may be read-only, or its disk full.") from error
    connection.rollback()
