import asyncio
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import psycopg
import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import func, insert, literal, select

from app.accounts.learners import Learner
from app.clock import now
from app.errors import SetupError, StorageError
from app.settings import Settings
from app.storage.backup import back_up
from app.storage.database import FILE_NAME, open_database
from app.storage.tables import learners, metadata, receipts
from tests.conftest import environment
from tests.engines import PASSWORD

COUNT = select(func.count()).select_from(learners)
OPEN_ON_CUE = """
from app.settings import Settings
from app.storage.database import open_database
import app.storage.tables, psycopg
print(flush=True)
input()
open_database(Settings())
"""


def test_the_migrations_build_the_schema_that_the_code_expects(connection):
    assert compare_metadata(MigrationContext.configure(connection), metadata) == []


def test_nodes_that_start_together_migrate_safely(database_url):
    variables = {"PAPERKATA_DATABASE_URL": database_url}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    nodes = [subprocess.Popen([sys.executable, "-c", OPEN_ON_CUE], env=environment(variables), **pipes) for _ in "ab"]
    for node in nodes:
        node.stdout.readline()
    for node in nodes:
        print(file=node.stdin, flush=True)
    assert [(node.communicate()[1], node.returncode) for node in nodes] == [("", 0)] * 2


@pytest.mark.parametrize(
    "owners",
    [
        (None, None),
        (None, Learner("token", 1)),
        (Learner("token", None), Learner("token", 1)),
        (Learner("laptop", 1), Learner("phone", 1)),
    ],
    ids=["site and site", "site and learner", "a new guest twice", "two browsers"],
)
def test_two_nodes_never_both_take_the_last_place(database, database_settings, owners):
    def join_if_empty(node, owner):
        with node.writing(owner) as connection:
            if not connection.scalar(COUNT):
                time.sleep(0.3)
                connection.execute(insert(learners), {"created_at": now()})

    with closing(open_database(database_settings)) as other, ThreadPoolExecutor() as pool:
        list(pool.map(join_if_empty, [database, other], owners))
    with database.reading() as connection:
        assert connection.scalar(COUNT) == 1


def test_on_postgresql_learners_save_side_by_side(database_url):
    def meet(_, owner):
        both.wait(60)
        return owner.id

    async def save():
        return await asyncio.gather(*(database.write_own(meet, Learner(str(each), each)) for each in (1, 2)))

    both = threading.Barrier(2)
    with closing(open_database(Settings(database_url=database_url))) as database:
        assert asyncio.run(save()) == [1, 2]


def test_a_database_from_a_newer_version_is_refused(database, database_settings):
    with database.writing() as connection:
        connection.exec_driver_sql("UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(SetupError, match="newer Paperkata"):
        open_database(database_settings)


def test_a_file_that_is_no_database_is_named_and_left_alone(tmp_path):
    (tmp_path / FILE_NAME).write_text("my thesis\n" * 100)
    with pytest.raises(SetupError, match=f"{FILE_NAME}: file is not a database"):
        open_database(Settings(data_dir=tmp_path))
    assert (tmp_path / FILE_NAME).read_text() == "my thesis\n" * 100


@pytest.mark.parametrize("name", ["a b?c#d%20é", "file:kata", "not-utf-8-\udcff"])
def test_any_folder_can_hold_a_private_site_and_its_backup(monkeypatch, tmp_path, name):
    monkeypatch.chdir(tmp_path)
    site, restored = Path(name), Path(f"{name} 2")
    for folder in (site, restored):
        folder.mkdir(0o755)
    with closing(open_database(Settings(data_dir=site))) as database:
        with database.writing() as connection:
            connection.execute(insert(learners), {"created_at": now()})
        assert [file.stat().st_mode & 0o777 for file in site.iterdir()] == [0o600] * 3
        back_up(Settings(data_dir=site), restored / FILE_NAME)
    with closing(open_database(Settings(data_dir=restored))) as database, database.reading() as connection:
        assert connection.scalar(COUNT) == 1


def test_each_commit_waits_for_the_disk(connection):
    ask, full = ("PRAGMA synchronous", 2) if connection.engine.name == "sqlite" else ("SHOW synchronous_commit", "on")
    assert connection.exec_driver_sql(ask).scalar() == full


def test_a_deleted_learners_code_is_in_no_file(server, guest):
    def files_with_it():
        return [each.name for each in server.data_dir.glob(f"{FILE_NAME}*") if secret.encode() in each.read_bytes()]

    secret = "my_forgettable_code = 1\n"
    guest.put("/api/exercises/bpr/draft", json={"code": secret * 500, "revision": 0}).raise_for_status()
    assert files_with_it()
    assert guest.post("/account/delete").status_code == 303
    assert files_with_it() == []


def encoded_as(encoding, database_url):
    """Settings that name a new database, beside the one given."""
    name = f"{database_url.rpartition('/')[2]}_other"
    with psycopg.connect(database_url, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name} ENCODING {encoding} TEMPLATE template0")
    return Settings(database_url=f"{database_url}_other")


def test_a_database_made_with_no_locale_holds_any_name(database_url):
    with closing(open_database(encoded_as("SQL_ASCII", database_url))) as database, database.reading() as connection:
        assert connection.scalar(select(literal("李 Zoë"))) == "李 Zoë"


def test_a_database_that_cannot_hold_every_name_is_refused(database_url):
    with pytest.raises(SetupError, match=r"LATIN1 .* ENCODING UTF8"):
        open_database(encoded_as("LATIN1", database_url))


@pytest.mark.parametrize(("right", "wrong"), [("127.0.0.1", "127..1"), ("/kata_", "/kata?port=x")])
def test_a_malformed_url_is_named_without_its_password(database_url, right, wrong):
    with pytest.raises(SetupError, match=r"PAPERKATA_DATABASE_URL, whose .* malformed") as refusal:
        open_database(Settings(database_url=database_url.replace(right, wrong)))
    assert PASSWORD not in str(refusal.value)


def test_a_wrong_password_is_named_but_not_shown(database_url):
    with pytest.raises(SetupError, match=r"PAPERKATA_DATABASE_URL.*password authentication failed") as refusal:
        open_database(Settings(database_url=database_url.replace(PASSWORD, "mistyped")))
    assert "mistyped" not in str(refusal.value)


FULL_DISK = """
CREATE FUNCTION refuse() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END';
CREATE TRIGGER full_disk BEFORE INSERT ON receipts FOR EACH ROW
WHEN (length(NEW.answer) > 8000) EXECUTE FUNCTION refuse()
"""


@pytest.mark.parametrize(
    ("fault", "cure"),
    [
        (FULL_DISK, "DROP TRIGGER full_disk ON receipts"),
        ("ALTER DATABASE {name} SET default_transaction_read_only = on", "ALTER DATABASE {name} RESET ALL"),
    ],
    ids=["no room for a new page", "read-only"],
)
def test_a_postgresql_that_cannot_write_is_unhealthy_until_it_can(database_url, fault, cure):
    def administer(statement):
        admin.execute(statement.format(name=admin.info.dbname))
        database.engine.dispose()

    with (
        closing(open_database(Settings(database_url=database_url))) as database,
        psycopg.connect(database_url, autocommit=True) as admin,
    ):
        asyncio.run(database.check_health())
        administer(fault)
        with pytest.raises(StorageError), database.writing() as connection:
            connection.execute(insert(receipts).values(id="form", expires_at=now(), answer="x" * 9000))
        for _ in range(2):
            with pytest.raises(StorageError, match="cannot save work"):
                asyncio.run(database.check_health())
        administer(cure)
        asyncio.run(database.check_health())
        assert admin.execute("SELECT count(*) FROM receipts").fetchone() == (0,)


def test_postgresql_can_restart_under_a_running_site(postgresql, database_url, caplog):
    with closing(open_database(Settings(database_url=database_url))) as database:
        with database.writing() as connection:
            connection.execute(insert(learners), {"created_at": now()})
        postgresql.stop()
        try:
            with pytest.raises(StorageError, match="earlier work is safe") as refusal, database.writing():
                pass
        finally:
            postgresql.start()
        assert str(postgresql.port) in caplog.text
        assert str(postgresql.port) not in str(refusal.value)
        with database.reading() as connection:
            assert connection.scalar(COUNT) == 1
