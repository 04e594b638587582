"""Puts a backup in the place of the SQLite database, and keeps what was there."""

import fcntl
import os
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from app.clock import now
from app.errors import SetupError
from app.settings import Settings
from app.storage import sqlite_files as files
from app.storage.database import known_revisions


def restore(settings: Settings, backup: Path) -> Path | None:
    """Gives the folder that now holds the replaced database, if there was one."""
    target = files.site_file(settings, otherwise="pg_restore")
    if not backup.is_file():
        raise SetupError(f"There is no file {backup}.")
    if backup.resolve() in files.with_companions(target):
        raise SetupError(f"{backup} is the site's own database. Name a backup.")
    target = target.resolve()
    try:
        target.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with _unused(target) as old, tempfile.TemporaryDirectory(dir=target.parent, prefix=".paperkata-") as folder:
            copy = _checked_copy(backup, Path(folder))
            if os.geteuid() == 0:
                # The site may run as another user, who could not read a private file of root's.
                owner = (target if target.exists() else target.parent).stat()
                os.chown(copy, owner.st_uid, owner.st_gid)
            kept = _set_aside(old) if old else None
            copy.replace(target)
            files.flush(target.parent)
    except OSError as error:
        raise SetupError(f"Cannot restore {backup} into {target.parent}: {error.strerror}.") from error
    except sqlite3.Error as error:
        raise SetupError(f"Cannot restore {backup}: {error}. Nothing has changed.") from error
    return kept


@contextmanager
def _unused(target: Path) -> Iterator[list[Path]]:
    """Locks those of the database's files that exist, and gives them.

    A running site holds POSIX locks on them. SQLite itself cannot be asked, because the database may be damaged.
    """
    present = [path for path in files.with_companions(target) if path.exists()]
    with ExitStack() as locks:
        for path in present:
            opened = locks.enter_context(path.open("r+b"))
            try:
                fcntl.lockf(opened, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except (BlockingIOError, PermissionError) as error:
                raise SetupError(f"{target} is in use: the site is running. Stop it, then restore.") from error
        yield present


def _checked_copy(backup: Path, folder: Path) -> Path:
    with files.open_unchanged(backup) as source:
        if not files.holds_a_site(source):
            raise SetupError(f"{backup} is not a backup of a Paperkata site. Nothing has changed.")
        if not {revision for (revision,) in source.execute("SELECT * FROM alembic_version")} <= known_revisions():
            raise SetupError(f"A newer Paperkata wrote {backup}. Restore it with that release.")
        copy = files.copy_into(source, folder)
    with closing(sqlite3.connect(copy)) as database:
        [(verdict,)] = database.execute("PRAGMA integrity_check(1)")
    if verdict != "ok":
        raise SetupError(f"{backup} is damaged ({verdict}). Nothing has changed.")
    return copy


def _set_aside(old: list[Path]) -> Path:
    """Inside the data folder, which may be the only place to write. A -wal file stays with its own database."""
    kept = Path(tempfile.mkdtemp(dir=old[0].parent, prefix=f"replaced-{now():%Y-%m-%d-%H%M%S}-"))
    for path in old:
        path.rename(kept / path.name)
    files.flush(kept)
    return kept
