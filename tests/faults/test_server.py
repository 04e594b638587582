"""Faults that strike a whole site. tests/app/runs/test_dispatch.py kills and restarts the server itself."""

import resource
import secrets
import signal
import sqlite3
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

import httpx
import psutil
import pytest

from grader.supervisor import FAILED_STARTS
from tests.holding import held
from tests.nodes import has_ended, until

RUNS = "/api/exercises/bpr/runs"


def submit(client, code, wait=0):
    return client.post(RUNS, params={"wait": wait}, json={"code": code})


def ended(client, accepted):
    return client.get(f"/api/runs/{accepted.json()['id']}", params={"wait": 80}).json()


def test_a_run_is_graded_once_though_its_judge_is_killed_and_cannot_be_replaced_at_first(start_server, bpr):
    site = start_server()
    # Without descriptors the server can accept no new connection.
    with site.client(limits=httpx.Limits(keepalive_expiry=None)) as client, held(site) as judge:
        accepted = submit(client, bpr.reference)
        assert accepted.status_code == 202
        limits = resource.prlimit(site.process.pid, resource.RLIMIT_NOFILE)
        resource.prlimit(site.process.pid, resource.RLIMIT_NOFILE, (0, limits[1]))
        judge.kill()
        until(lambda: site.log.count("The judge could not be started") > FAILED_STARTS, 60)
        assert client.get("/healthz").status_code == 503
        resource.prlimit(site.process.pid, resource.RLIMIT_NOFILE, limits)
        assert ended(client, accepted)["solved"]
        assert [run["id"] for run in client.get(RUNS).json()] == [accepted.json()["id"]]
        assert client.get("/healthz").status_code == 200


def test_runs_wait_though_the_judge_is_killed_again_and_again_as_it_starts(start_server, bpr):
    site = start_server(ready=False)
    with site.client() as client:
        accepted = []
        for killed in range(FAILED_STARTS):
            with held(site) as judge:
                accepted.append(submit(client, bpr.reference))
                judge.kill()
            until(lambda killed=killed: site.metric("paperkata_judge_restarts_total") > killed)
        accepted.append(submit(client, bpr.reference))
        assert [ended(client, each)["solved"] for each in accepted] == [True] * (FAILED_STARTS + 1)


def test_a_run_whose_sandboxes_were_all_killed_is_solved_later_by_itself(start_server, bpr):
    def kill_sandboxes():
        for sandbox in template.children():
            with suppress(psutil.NoSuchProcess):
                sandbox.kill()
        return client.get(f"/api/runs/{accepted.json()['id']}").json()["status"] == "grader_error"

    site = start_server()
    [template] = site.children("grader.judge")[0].children()
    with site.client() as client:
        accepted = submit(client, f"import time; time.sleep(1.5)\n{bpr.reference}")
        until(kill_sandboxes)
        until(lambda: ended(client, accepted)["solved"])
        assert ended(client, accepted)["created_at"] == accepted.json()["created_at"]


def test_sigterm_to_every_process_still_drains(start_server, bpr):
    def is_listening():
        return any(
            each.status == psutil.CONN_LISTEN and each.laddr.port == site.port for each in psutil.net_connections()
        )

    site = start_server(env={"PAPERKATA_DRAIN_SECONDS": "140"})
    with site.client() as client, ThreadPoolExecutor() as pool:
        client.get(RUNS)
        with held(site):
            answer = pool.submit(submit, client, bpr.reference, wait=140)
            until(lambda: client.get(RUNS).json())
            server = psutil.Process(site.process.pid)
            processes = [server, *server.children(recursive=True)]
            for each in processes:
                with suppress(psutil.NoSuchProcess):
                    each.send_signal(signal.SIGTERM)
            until(lambda: not is_listening())
        assert answer.result().json()["solved"]
    assert site.process.wait(60) == 0
    assert "being replaced" not in site.log
    with closing(sqlite3.connect(site.data_dir / "paperkata.sqlite3")) as database:
        assert database.execute("SELECT status, solved FROM runs").fetchall() == [("finished", 1)]
    until(lambda: all(map(has_ended, processes)), 60)


@pytest.fixture
def small_disk(tmp_path):
    (disk := tmp_path / "disk").mkdir()
    if subprocess.run(["mount", "-t", "tmpfs", "-o", "size=32m", "tmpfs", disk], capture_output=True).returncode:
        pytest.skip("mounting needs privileges")
    yield disk
    subprocess.run(["umount", "--lazy", disk], check=True)


def test_a_disk_that_really_fills_corrupts_nothing(small_disk, start_server, tmp_path, bpr):
    (data := tmp_path / "data").symlink_to(small_disk)
    (ballast := small_disk / "ballast").write_bytes(bytes(30 << 20))
    site = start_server(data, env={"PAPERKATA_WAITING_PER_LEARNER": "30"})
    with site.client() as client:
        answers = []
        while len(answers) < 30 and all(each.is_success for each in answers):
            # Code is stored compressed, and random text stays large.
            answers.append(submit(client, f"{bpr.reference}\n# {secrets.token_hex(100_000)}", wait=2))
        *accepted, refused = answers
        assert refused.status_code == 507
        assert "disk is full" in refused.json()["detail"]
        assert [client.get(path).status_code for path in ("/exercises/bpr", "/healthz")] == [200, 503]
        ballast.unlink()
        assert {ended(client, each)["solved"] for each in accepted} == {True}
        assert len(client.get(RUNS).json()) == len(accepted)
        assert ended(client, submit(client, bpr.reference))["solved"]
    site.stop(signal.SIGKILL)
    with closing(sqlite3.connect(data / "paperkata.sqlite3")) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
