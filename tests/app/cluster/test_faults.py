"""Two web nodes and two workers, while parts of the site are killed. FAULT_RUNS sets the number of runs."""

import os
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import redis
from sqlalchemy import func, select

from app.cluster.broker import GROUP, STREAM
from app.runs import backlog
from app.settings import Settings
from app.storage import tables
from app.storage.database import open_database
from tests.app.runs.test_dispatch import ended, submit
from tests.holding import held
from tests.nodes import until

COUNT = int(os.environ.get("FAULT_RUNS", "90"))


def test_each_run_gets_one_right_verdict_through_kills_and_an_emptied_queue(
    start_node, database_url, redis_server, bpr
):
    def send(number):
        """A learner of their own for each run. Odd ones are right."""
        node = webs[number // 2 % len(webs)]
        with node.client() as client:
            run = submit(client, f"{bpr.reference if number % 2 else bpr.starter}\n# {number}")
            return number, run["id"], client.cookies

    def collect(sent):
        number, run_id, cookies = sent
        with webs[0].client() as client:
            client.cookies = cookies
            until(lambda: ended(client, {"id": run_id})["status"] not in ("queued", "running"), 900)
            run = ended(client, {"id": run_id})
        assert (run["status"], run["solved"]) == ("finished", number % 2 == 1)
        assert run["code"].endswith(f"# {number}")

    def kill_a_worker():
        # A worker takes no second job before its first has started.
        with redis.Redis.from_url(redis_server.url) as queue:
            until(lambda: queue.xpending(STREAM, GROUP)["pending"] == len(workers))
        workers.pop().stop(signal.SIGKILL)

    def kill_a_web_node():
        webs.pop().stop(signal.SIGKILL)

    def empty_the_queue():
        redis_server.stop()
        webs[0].until_health(503)
        redis_server.start()

    webs = [start_node("serve", database_url=database_url, queue_url=redis_server.url) for _ in range(2)]
    workers = [start_node("worker", queue_url=redis_server.url, log_format="json") for _ in range(2)]
    for node in webs + workers:
        node.until_health()

    # Each fault meets a third of the runs, queued or in a worker's hands, and must heal before the next could hide it.
    with closing(open_database(Settings(database_url=database_url))) as database, ThreadPoolExecutor(12) as pool:
        for turn, fault in enumerate([kill_a_worker, empty_the_queue, kill_a_web_node]):
            with ExitStack() as judges:
                for worker in workers:
                    judges.enter_context(held(worker))
                sent = list(pool.map(send, range(COUNT * turn // 3, COUNT * (turn + 1) // 3)))
                fault()
            list(pool.map(collect, sent))

        with database.reading() as connection:
            assert connection.scalar(select(func.count()).select_from(tables.runs)) == COUNT
            assert connection.scalars(select(tables.progress.c.attempts)).all() == [1] * COUNT
            assert backlog.depth(connection) == backlog.Depth(0, 0)
    assert '"delivery": 2' in workers[0].log
    assert "Traceback" not in webs[0].log + workers[0].log
