"""What the shared queue costs a verdict, and how long a dead worker's run waits for another."""

import signal
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing
from functools import partial

import httpx

from benchmarks.timing import BPR, Row, medians, node, submit, until_idle
from tests.engines import PostgreSQL, Redis
from tests.nodes import Node, until


def measure() -> Iterator[Row]:
    with ExitStack() as stack:

        def start(command: str, **settings: object) -> Node:
            return until_idle(stack.enter_context(node(command, **settings)).until_health())

        queue_url = stack.enter_context(closing(Redis())).start().url
        database_url = stack.enter_context(stack.enter_context(closing(PostgreSQL(durable=True))).start().database())
        worker = start("worker", queue_url=queue_url)
        sites = [start("serve", **each) for each in ({}, {"queue_url": queue_url})]
        sites.append(start("serve", queue_url=queue_url, database_url=database_url))
        clients = [stack.enter_context(site.client()) for site in sites]
        embedded, shared, both = medians(*(partial(submit, client, BPR.reference) for client in clients), rounds=30)
        yield Row("A verdict through the shared queue", shared, "s", "the embedded queue", embedded)
        yield Row("The same, with PostgreSQL", both, "s", "the embedded queue and SQLite", embedded)

        recovery = _time_recovery(clients[-1], worker, start("worker", queue_url=queue_url))
        yield Row("From `kill -9` of a worker until another has finished its run", recovery)


def _time_recovery(client: httpx.Client, doomed: Node, successor: Node) -> float:
    # Frozen for a moment, and past its one-second wait for a job, the successor cannot take the run first.
    successor.process.send_signal(signal.SIGSTOP)
    time.sleep(1.5)
    code = "import time; time.sleep(1.5); print('awake')"
    run = client.post("/api/exercises/bpr/runs", params={"wait": 0}, json={"code": code, "mode": "script"}).json()["id"]
    until(lambda: client.get(f"/api/runs/{run}").json()["status"] == "running")
    began = time.perf_counter()
    doomed.stop(signal.SIGKILL)
    successor.process.send_signal(signal.SIGCONT)
    output = client.get(f"/api/runs/{run}", params={"wait": 120}).json()["output"]
    seconds = time.perf_counter() - began
    if output != "awake\n" or f"delivery=2 exercise=bpr run={run}" not in successor.log:
        raise RuntimeError(f"The other worker did not take the run over:\n{successor.log}")
    return seconds
