"""A web node's end of the shared queue: puts each job in, and follows it until a worker has reported."""

import asyncio
import contextlib
import hashlib
import logging
from collections.abc import Callable
from typing import Self
from uuid import uuid4
from weakref import WeakValueDictionary

from prometheus_client import Counter, Gauge
from pydantic import ValidationError
from redis import RedisError

from app.cluster.broker import BEAT_SECONDS, RETRY_SECONDS, Broker, State, pause
from grader.job import Job
from grader.report import Report

log = logging.getLogger(__name__)

WORKERS = Gauge("paperkata_workers", "Workers that are alive.")
WORKER_STARTS = Counter("paperkata_worker_starts", "Workers that this node has seen appear, restarted ones included.")
REQUEUED = Counter("paperkata_requeued_jobs", "Jobs that were handed out again, after the queue or a worker lost them.")

LOST = "The queue lost a job, as when Redis restarts or evicts keys. It is queued again."
SILENT = "A job's worker fell silent, and another has taken the job over."


class SharedQueue:
    """Use as `async with SharedQueue(broker) as queue`. While Redis or the workers are away, jobs wait."""

    refusal = None

    def __init__(self, broker: Broker) -> None:
        self.slots = 0
        self._broker = broker
        self._news: WeakValueDictionary[str, asyncio.Event] = WeakValueDictionary()
        # Offers go one at a time, which keeps them in order and on one connection.
        self._turn = asyncio.Lock()
        self._known_workers: set[str] = set()
        self._reachable = True

    async def __aenter__(self) -> Self:
        self._tasks = [asyncio.create_task(self._listen()), asyncio.create_task(self._count_workers())]
        return self

    async def __aexit__(self, *_: object) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.wait(self._tasks)

    @property
    def ready(self) -> bool:
        return self.slots > 0

    @property
    def fault(self) -> str | None:
        return None if self.ready else "No worker can be reached."

    def prepare(self, slug: str) -> None:
        """Does nothing, since any worker may get the run. A worker prepares an exercise when it first grades it."""

    async def grade(self, job: Job, on_start: Callable[[], object] | None = None, key: str | None = None) -> Report:
        key, text = key or uuid4().hex, job.model_dump_json()
        # After an upgrade the same run asks for a new version of its exercise. The hash makes that another job.
        name = f"{key}:{hashlib.sha256(text.encode()).hexdigest()[:16]}"
        news = self._news.setdefault(name, asyncio.Event())
        before = None
        while True:
            news.clear()
            if state := await self._offer(key, name, text):
                if before and (cause := _why_requeued(before, state)):
                    REQUEUED.inc()
                    log.warning(cause, extra={"run": key})
                if state.delivery and on_start:
                    on_start()
                    on_start = None
                if state.report is not None:
                    return _read_report(state.report)
                before = state
            # Redis gives no news of a job that it has lost, so the job is offered again at each beat.
            await pause(BEAT_SECONDS, until=news)

    async def _offer(self, key: str, name: str, job: str) -> State | None:
        try:
            async with self._turn:
                return await self._broker.offer(name, job)
        except RedisError as error:
            # An outage is logged once, by `_count_workers`. But a full or read-only server still answers that.
            if self._reachable:
                # The error's message may quote the learner's code.
                facts = {"run": key, "cause": type(error).__name__}
                log.error("The queue did not take a job. Trying again.", extra=facts)
            return None

    async def _listen(self) -> None:
        while True:
            with contextlib.suppress(RedisError):
                async for name in self._broker.news():
                    if news := self._news.get(name):
                        news.set()
            await pause(RETRY_SECONDS)

    async def _count_workers(self) -> None:
        while True:
            try:
                workers = await self._broker.workers()
            except RedisError as error:
                if self._reachable:
                    log.error("The queue cannot be reached, so runs wait: %s", error)
                workers, self._reachable = {}, False
            else:
                if not self._reachable:
                    log.info("The queue is back.")
                self._reachable = True
            self.slots = sum(workers.values())
            WORKERS.set(len(workers))
            WORKER_STARTS.inc(len(workers.keys() - self._known_workers))
            self._known_workers.update(workers)
            await pause(RETRY_SECONDS)


def _why_requeued(before: State, now: State) -> str | None:
    if now.added:
        return LOST
    return SILENT if now.delivery > max(before.delivery, 1) else None


def _read_report(text: str) -> Report:
    try:
        return Report.model_validate_json(text)
    except ValidationError:
        return Report(grader_error="A worker's report could not be read. Run one release of Paperkata on every node.")
