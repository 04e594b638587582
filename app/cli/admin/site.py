"""How a command reaches the site's database, its teachers and its URL."""

import shlex
from collections.abc import Iterator
from contextlib import closing, contextmanager

import typer
from sqlalchemy import Connection

from app.accounts import accounts
from app.accounts.fields import parse_email
from app.accounts.learners import Account
from app.errors import SetupError
from app.settings import Settings
from app.storage.database import FILE_NAME, open_database


@contextmanager
def stored(settings: Settings, *, writing: bool = False, may_create: bool = False) -> Iterator[Connection]:
    """One transaction. Without `may_create` the site must exist, so that a mistyped folder is not taken for one."""
    if not (may_create or settings.database_url or (settings.data_dir / FILE_NAME).exists()):
        raise SetupError(f"{settings.data_dir} holds no site. Give --data-dir, or start with: paperkata teacher add")
    with closing(open_database(settings)) as database, (database.writing if writing else database.reading)() as opened:
        yield opened


def find_teacher(connection: Connection, email: str, advice: str | None = None) -> Account:
    email = parse_email(email)
    if teacher := accounts.find_teacher(connection, email):
        return teacher
    advice = advice or f"First run: paperkata teacher add {shlex.quote(email)}"
    raise SetupError(f"{email} is not a teacher. {advice}")


def site_url(settings: Settings) -> str:
    if settings.public_url:
        return str(settings.public_url).removesuffix("/")
    host = f"[{settings.host}]" if ":" in settings.host else settings.host
    local = f"http://{'localhost' if settings.host in ('0.0.0.0', '::') else host}:{settings.port}"
    typer.echo(f"If people reach the site at another URL than {local}, set PAPERKATA_PUBLIC_URL.", err=True)
    return local
