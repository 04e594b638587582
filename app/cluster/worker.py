"""A grading node: takes jobs from the shared queue as its judge has room, and puts the reports back."""

import asyncio
import logging
import math
import signal
import socket
import time
from contextlib import suppress
from uuid import uuid4

from pydantic import SecretStr, ValidationError
from redis import RedisError

from app import metrics
from app.cluster.broker import BEAT_SECONDS, RETRY_SECONDS, SILENCE_SECONDS, Broker, Delivery, open_broker, pause
from app.cluster.health import serve_health
from app.errors import SetupError
from app.settings import Settings
from grader.client import Grader
from grader.job import Job
from grader.report import Report
from grader.supervisor import CannotGradeError

log = logging.getLogger(__name__)

DELIVERIES = 5


async def work(settings: Settings, url: SecretStr, grader: Grader, listener: socket.socket | None) -> None:
    """Grades until SIGTERM or Ctrl+C."""
    async with open_broker(url) as broker:
        worker = Worker(broker, grader, settings)
        with serve_health(listener, worker.is_healthy), metrics.expose(settings, grader):
            try:
                await grader.wait_until_ready()
            except CannotGradeError as error:
                raise SetupError(str(error)) from error
            for number in (signal.SIGINT, signal.SIGTERM):
                asyncio.get_running_loop().add_signal_handler(number, worker.stop)
            log.info("The sandbox passed its self-test. Ready to grade.", extra={"slots": settings.slot_count})
            await worker.run()


class Worker:
    def __init__(self, broker: Broker, grader: Grader, settings: Settings) -> None:
        self._broker = broker
        self._grader = grader
        self._settings = settings
        self._name = uuid4().hex
        self._held: dict[asyncio.Task[None], Delivery] = {}
        self._may_take_next = asyncio.Event()
        self._stopping = False
        self._last_beat = -math.inf

    def is_healthy(self) -> bool:
        return self._grader.ready and time.monotonic() - self._last_beat < SILENCE_SECONDS

    def stop(self) -> None:
        self._stopping = True
        self._may_take_next.set()

    async def run(self) -> None:
        """Grades until `stop` is called. Jobs that then outlast the drain go back into the queue."""
        beating = asyncio.create_task(self._beat())
        await self._take_jobs()
        if self._held:
            await asyncio.wait(self._held, timeout=self._settings.drain_seconds)
        unfinished, tasks = list(self._held.values()), [beating, *self._held]
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)
        # If this fails, Redis comes to the same end once this worker has been silent for long enough.
        with suppress(RedisError):
            for delivery in unfinished:
                await self._broker.hand_back(delivery)
            await self._broker.leave(self._name)

    async def _take_jobs(self) -> None:
        """Takes a job only once the one before has started, so that a busy worker leaves the rest to idle ones."""
        while not self._stopping:
            if delivery := await self._take():
                started = self._may_take_next = asyncio.Event()
                task = asyncio.create_task(self._answer(delivery, started))
                self._held[task] = delivery
                task.add_done_callback(self._held.pop)
                if not self._stopping:
                    await started.wait()

    async def _take(self) -> Delivery | None:
        try:
            if self._grader.ready:
                return await self._broker.take()
        except RedisError as error:
            log.error("Cannot take jobs from the queue. Trying again: %s", error)
        await pause(RETRY_SECONDS)
        return None

    async def _answer(self, delivery: Delivery, started: asyncio.Event) -> None:
        grading = asyncio.create_task(self._grade(delivery, started))
        grading.add_done_callback(lambda _: started.set())
        try:
            await started.wait()
            with suppress(RedisError):
                await self._broker.start(delivery)
            await self._broker.finish(delivery, (await grading).model_dump_json())
        except RedisError as error:
            # The error's message may quote the report.
            facts = {"run": _run_of(delivery), "cause": type(error).__name__}
            log.error("The queue did not take a report, so its job will be graded again.", extra=facts)
        finally:
            grading.cancel()

    async def _grade(self, delivery: Delivery, started: asyncio.Event) -> Report:
        try:
            job, began = Job.model_validate_json(delivery.job), time.monotonic()
        except ValidationError:
            return Report(grader_error="A worker could not read this run. Run one release of Paperkata on every node.")
        if delivery.number > DELIVERIES:
            return Report(grader_error=f"No worker could finish this run in {DELIVERIES} tries. See their logs.")
        report = await self._grader.grade(job, started.set)
        facts = {"run": _run_of(delivery), "exercise": job.exercise, "delivery": delivery.number}
        if report.grader_error is not None:
            log.error("Grader error: %s", report.grader_error, extra=facts)
        log.info("Graded a run.", extra=facts | {"seconds": round(time.monotonic() - began, 3)})
        return report

    async def _beat(self) -> None:
        while True:
            # A worker whose judge will not start keeps silent, so that other workers take its jobs.
            if not self._grader.fault:
                with suppress(RedisError):
                    await self._broker.beat(self._name, self._settings.slot_count, list(self._held.values()))
                    self._last_beat = time.monotonic()
            await pause(BEAT_SECONDS)


def _run_of(delivery: Delivery) -> str:
    return delivery.name.rpartition(":")[0]
