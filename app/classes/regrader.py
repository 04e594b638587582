"""Works through open regrades in the background, one run at a time and only while no learner waits."""

import asyncio
import logging

from app.classes import regrade_work
from app.errors import StorageError
from app.runs.queues import Queue
from app.storage.database import Database
from grader.catalog import Catalog

log = logging.getLogger(__name__)

IDLE_SECONDS = 1
YIELD_SECONDS = 0.2


async def regrade_for_ever(database: Database, queue: Queue, catalog: Catalog) -> None:
    """A regrade's whole state is in the database, so any node can go on with it, also after a restart."""
    while True:
        try:
            busy = queue.ready and await regrade_some(database, queue, catalog)
        except StorageError:
            # The other chores log the cause.
            busy = False
        except Exception:
            log.exception("Regrading met a fault, and will go on.")
            busy = False
        if not busy:
            await asyncio.sleep(IDLE_SECONDS)


async def regrade_some(database: Database, queue: Queue, catalog: Catalog) -> bool:
    """Says whether there was anything to do."""
    tasks = await database.read(regrade_work.next_tasks, catalog)
    for task in tasks:
        while await database.read(regrade_work.live_runs_wait):  # noqa: ASYNC110 (they may be another node's)
            await asyncio.sleep(YIELD_SECONDS)
        report = None if task.known else await queue.grade(task.job)
        if report and report.grader_error is not None:
            log.error("Grader error in a regrade of %s: %s", task.job.exercise, report.grader_error)
        if not await database.write(regrade_work.settle, task, report):
            # The regrade was discarded, or another node is at work on this batch.
            break
    return bool(tasks)
