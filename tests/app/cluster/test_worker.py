"""Sites of several real nodes."""

import json
import signal
import time

import redis

from app.classes.regrader import IDLE_SECONDS
from app.cluster.broker import GROUP, SILENCE_SECONDS, STREAM
from tests.app.runs.test_dispatch import PATIENT, WAIT, assert_a_line_follows_the_verdict, ended, start_endless, submit
from tests.engines import PASSWORD
from tests.nodes import until


def test_a_worker_without_a_queue_says_what_it_needs(paperkata):
    done = paperkata("worker")
    assert done.returncode == 2
    assert "needs PAPERKATA_QUEUE_URL" in done.stderr


def test_workers_come_and_go_under_a_sqlite_site(start_node, redis_server, bpr):
    shared = {"queue_url": redis_server.url, "log_format": "json"}
    web = start_node("serve", **shared).until_health(503)
    with web.client() as client:
        assert client.get("/healthz").json() == {"detail": "No worker can be reached."}
        early = submit(client, f"{bpr.reference}\n# private_code")
        submit(client, bpr.starter)
        until(lambda: web.metric("paperkata_queue_depth", stage="waiting") == 1)
        until(lambda: web.metric("paperkata_queue_depth", stage="admitted") == 1)

        worker = start_node("worker", **shared, **PATIENT, drain_seconds=0).until_health()
        web.until_health()
        assert ended(client, early)["solved"]
        assert not web.children("grader.judge")
        assert_a_line_follows_the_verdict(client, bpr)

        slow = start_endless(client)
        assert worker.stop(signal.SIGTERM) == 0
        with redis.Redis.from_url(redis_server.url) as queue:
            [handed_back] = queue.xpending_range(STREAM, GROUP, "-", "+", 9, idle=SILENCE_SECONDS * 1000)
            assert slow["id"] in str(queue.xrange(STREAM, handed_back["message_id"], count=1))
        successor = start_node("worker", **shared).until_health()
        assert "limit" in ended(client, slow)["error"]["message"]

        assert successor.stop(signal.SIGTERM) == 0
        web.until_health(503)
    assert web.metric("paperkata_worker_starts_total") == 2
    assert web.stop(signal.SIGTERM) == 0

    logs = web.log + worker.log + successor.log
    lines = [json.loads(line) for line in logs.splitlines()]
    assert {line["event"] for line in lines if line.get("run") == early["id"]} >= {"A run ended.", "Graded a run."}
    assert "private_code" not in logs
    assert PASSWORD not in logs


def test_postgresql_alone_serves_a_site_with_metrics_on_a_port_of_their_own(start_node, database_url, tmp_path, bpr):
    web = start_node("serve", database_url=database_url).until_health()
    with web.client() as client:
        runs = [submit(client, code, wait=WAIT) for code in (bpr.reference, bpr.starter, bpr.starter)]
        assert [run["solved"] for run in runs] == [True, False, False]
        assert client.get("/metrics").status_code == 404
    until(lambda: web.metric("paperkata_grading_seconds_count") == web.metric("paperkata_waiting_seconds_count") == 3)
    assert web.metric("paperkata_runs_total", exercise="bpr", outcome="unsolved") == 2
    assert web.metric("paperkata_grading_seconds_sum") > 0
    assert f"run={runs[0]['id']}" in web.log
    assert PASSWORD not in web.log
    assert not (tmp_path / "data").exists()

    [renderer] = web.children("anyio.to_process")
    assert PASSWORD not in str(renderer.environ())
    [judge] = web.children("grader.judge")
    judge.kill()
    until(lambda: web.metric("paperkata_judge_restarts_total") == 1)


def test_a_site_says_that_its_database_is_away_and_recovers(start_node, postgresql, database_url, bpr):
    web = start_node("serve", database_url=database_url).until_health()
    with web.client(headers={"accept": "text/html"}) as browser:
        assert submit(browser, bpr.starter, wait=WAIT)["status"] == "finished"
        postgresql.stop()
        try:
            assert [browser.get(path).status_code for path in ("/healthz", "/nowhere")] == [503, 404]
            # Long enough for the regrader to look for work.
            time.sleep(1.5 * IDLE_SECONDS)
        finally:
            postgresql.start()
        web.until_health()
        assert submit(browser, bpr.reference, wait=WAIT)["solved"]
    assert "Traceback" not in web.log
