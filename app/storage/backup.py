"""Copies the SQLite database as it stands at one moment, without holding up the site."""

import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from app.errors import SetupError
from app.settings import Settings
from app.storage import sqlite_files as files


def back_up(settings: Settings, target: Path) -> None:
    """An earlier backup at `target` is replaced, and only by a whole one."""
    source, target = files.site_file(settings, otherwise="pg_dump"), target.absolute()
    if not source.is_file():
        raise SetupError(f"There is no site at {source}. Name its folder with --data-dir.")
    if target.resolve() in files.with_companions(source):
        raise SetupError(f"{target} is the site's own database. Choose another file.")
    try:
        if target.exists() and not _is_replaceable(target):
            raise SetupError(f"{target} exists, and is not an earlier backup. Choose another file.")
        with tempfile.TemporaryDirectory(dir=target.parent, prefix=".paperkata-") as folder:
            with closing(sqlite3.connect(source, timeout=30)) as live:
                files.copy_into(live, Path(folder)).replace(target)
            files.flush(target.parent)
    except OSError as error:
        raise SetupError(f"Cannot write {target}: {error.strerror}.") from error
    except sqlite3.Error as error:
        raise SetupError(f"Cannot copy {source} to {target}: {error}.") from error


def _is_replaceable(target: Path) -> bool:
    if not target.is_file():
        return False
    # A backup script may have made an empty file with `mktemp`.
    if target.stat().st_size == 0:
        return True
    if not files.is_standalone(target):
        return False
    with files.open_unchanged(target) as database:
        return files.holds_a_site(database)
