import shlex
import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from app.storage.database import FILE_NAME
from tests.school import rows

TEACHER = "teacher@example.org"
DRAFT = "/api/exercises/bpr/draft"


@pytest.fixture
def run(paperkata, tmp_path):
    env = {"PAPERKATA_PUBLIC_URL": "https://kata.example.org"}
    return lambda *arguments: paperkata(*arguments, "--data-dir", tmp_path / "data", env=env)


def test_a_class_is_run_from_the_command_line(run, paperkata, tmp_path):
    roster = tmp_path / "roster.csv"
    roster.write_text("name,email\n=A,a@example.org\n")
    importing = ("class", "import", "Class", roster, "--teacher", TEACHER)
    assert "holds no site" in run(*importing).stderr
    assert run("teacher", "add", TEACHER).stdout.startswith("https://kata.example.org/password/")
    assert "1 added" in run(*importing, "--dry-run").stdout
    assert "There is no class 'Class'" in run("class", "export", "Class").stderr
    assert "1 added, 0 renamed, 0 unchanged" in run(*importing).stdout
    assert "0 added, 0 renamed, 1 unchanged" in run(*importing).stdout

    roster.write_text("name,email\nB,b@example.org\nC,c\n")
    refused = run(*importing)
    assert (refused.returncode, "Line 3: 'c' is not an email address" in refused.stderr) == (2, True)
    exported = rows(run("class", "export", "Class").stdout)
    assert [(row["name"], row["email"], row["bpr solved"]) for row in exported] == [("'=A", "a@example.org", "0")]
    assert rows(run("class", "export", "Class", "--format", "moodle").stdout)[0]["Email address"] == "a@example.org"
    roster.write_bytes("Name,Login\nJosé,a\n".encode("mac-roman"))
    assert "--encoding mac-roman     'José'" in run(*importing).stderr
    settled = run(*importing, "--encoding", "mac-roman", "--email-column", "2", "--email-domain", "example.org")
    assert "rename  =A to José <a@example.org>" in settled.stdout
    assert rows(run("class", "links", "Class").stdout)[0]["link"].startswith("https://kata.example.org/claim/")
    roster.write_text("email,section\nb@example.org,X\nc@example.org,Y\n")
    picking = ("class", "import", "Picked", roster, "--teacher", TEACHER, "--assign")
    assert "There is no exercise 'bprr'" in run(*picking, "bprr").stderr
    advised = shlex.split(run(*picking, "warp", "--assign", "bpr").stdout.rpartition("run: paperkata")[2])
    assert [row["email"] for row in rows(paperkata(*advised, "--section", "Y").stdout)] == ["c@example.org"]
    [row] = rows(run("class", "export", "Picked", "--section", "X").stdout)
    assert (row["email"], [each for each in row if " late" in each]) == ("b@example.org", ["bpr late", "warp late"])
    assert "Its sections are: 'X', 'Y'" in run("class", "export", "Picked", "--section", "Z").stderr
    assert "assign  pointwise-mse, " in run(*picking, "bpr", "--assign-track", "ranking", "--dry-run").stdout
    assert "/password/" in run("account", "reset", TEACHER).stdout


def test_a_backup_of_a_busy_site_can_be_restored(server, guest, paperkata, start_server, tmp_path):
    copy = tmp_path / "backup.sqlite3"
    saved = guest.put(DRAFT, json={"code": "0", "revision": 0}).json()
    with ThreadPoolExecutor() as pool:
        backup = pool.submit(paperkata, "backup", copy, "--data-dir", server.data_dir)
        while not backup.done():
            saved = guest.put(DRAFT, json={"code": str(saved["revision"]), "revision": saved["revision"]}).json()
    assert (backup.result().returncode, copy.stat().st_mode & 0o777) == (0, 0o600)
    with closing(sqlite3.connect(copy)) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]

    (tmp_path / "restored").mkdir()
    shutil.copy(copy, tmp_path / "restored" / FILE_NAME)
    with start_server(tmp_path / "restored", ready=False).client(cookies=guest.cookies) as restored:
        draft = restored.get(DRAFT).json()
    assert draft["code"] == str(draft["revision"] - 1)


@pytest.mark.parametrize(("name", "cause"), [("thesis", "not an earlier backup"), ("no/such", "Cannot write")])
def test_a_backup_destroys_nothing(server, paperkata, tmp_path, name, cause):
    (tmp_path / "thesis").write_text("mine")
    assert cause in paperkata("backup", tmp_path / name, "--data-dir", server.data_dir).stderr
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("thesis", "mine")]
