"""The site's long-lived parts, started and stopped together."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine, Iterator
from contextlib import aclosing, asynccontextmanager, closing
from dataclasses import dataclass
from datetime import timedelta
from functools import partial
from itertools import chain, repeat
from typing import Any

from app import metrics
from app.accounts import learners
from app.charts import Renderer
from app.classes import assignments, previews
from app.editor.assistant import Assistant
from app.errors import StorageError
from app.guides import Guide, load_guides
from app.lti.client import Client
from app.lti.sender import Sender
from app.reloading import reload_for_ever
from app.runs import backlog, quota, runs
from app.runs.dispatch import RETRY_SECONDS, Dispatcher
from app.runs.queues import Queue
from app.settings import Settings
from app.storage.database import Database, open_database
from grader.catalog import Catalog, load_catalog
from grader.client import Grader

log = logging.getLogger(__name__)

SWEEP_SECONDS = 60
RECLAIM_SECONDS = 5
RELAY_SECONDS = 0.05
LONE_RELAY_SECONDS = 1
DEPTH_SECONDS = 1
OUTBOX_SECONDS = 0.5


@dataclass(frozen=True)
class Services:
    settings: Settings
    catalog: Catalog
    database: Database
    queue: Queue
    dispatcher: Dispatcher
    renderer: Renderer
    guides: dict[str, Guide]
    assistant: Assistant
    lti: Client

    @property
    def pages(self) -> frozenset[str]:
        """The exercises and guides that an author's text can link to."""
        exercises = [f"/exercises/{slug}" for slug, each in self.catalog.exercises.items() if not each.classes_only]
        return frozenset(exercises + [f"/guides/{name}" for name in self.guides])


@asynccontextmanager
async def open_services(settings: Settings, queue: Queue) -> AsyncIterator[Services]:
    catalog = load_catalog(settings.exercises_dir)
    for slug, cause in catalog.broken.items():
        log.error("The exercise %s is left out. %s", slug, cause)
    guides = load_guides(settings.exercises_dir)
    with closing(open_database(settings)) as database, metrics.expose(settings, queue):
        await _follow_catalog(database, catalog)
        async with (
            Renderer() as renderer,
            aclosing(Assistant()) as assistant,
            aclosing(Client(database)) as lti,
            aclosing(Sender(database, lti)) as sender,
        ):
            dispatcher = Dispatcher(settings, catalog, database, queue)
            chores = [asyncio.create_task(chore) for chore in _chores(settings, database, dispatcher, sender)]
            if settings.reload and isinstance(queue, Grader):
                then = partial(_follow_catalog, database, catalog)
                chores.append(
                    asyncio.create_task(reload_for_ever(settings.exercises_dir, catalog, guides, queue, then))
                )
            try:
                yield Services(settings, catalog, database, queue, dispatcher, renderer, guides, assistant, lti)
            finally:
                for chore in chores:
                    chore.cancel()
                await dispatcher.drain(0)


async def _follow_catalog(database: Database, catalog: Catalog) -> None:
    try:
        await database.write(assignments.follow_catalog, catalog)
    except StorageError as error:
        # A site whose disk is full still starts, and does this at its next start.
        log.error("%s", error)


def _chores(
    settings: Settings, database: Database, dispatcher: Dispatcher, sender: Sender
) -> Iterator[Coroutine[Any, Any, None]]:
    async def sweep() -> None:
        await database.write(runs.forget_old_scripts)
        await database.write(
            learners.forget_idle_guests, timedelta(days=settings.idle_guest_days), settings.idle_guests
        )
        await database.write(quota.renew_shares)
        await database.write(previews.forget_abandoned)
        await database.scrub()

    async def measure_depth() -> None:
        for stage, count in vars(await database.read(backlog.depth)).items():
            metrics.DEPTH.labels(stage).set(count)

    # At the start, take up every admitted run. Later, leave a recent one to the node that admitted it.
    ages = chain([timedelta(0)], repeat(timedelta(seconds=RECLAIM_SECONDS)))
    yield _every(RECLAIM_SECONDS, lambda: dispatcher.reclaim(next(ages)))
    yield _every(RETRY_SECONDS, dispatcher.retry)
    yield _every(SWEEP_SECONDS, sweep)
    yield _every(OUTBOX_SECONDS, sender.look_for_work)
    # Even on SQLite another node may end this one's runs: a second server on the folder, or an old one that drains.
    yield _every(RELAY_SECONDS if settings.database_url or settings.queue_url else LONE_RELAY_SECONDS, dispatcher.relay)
    if settings.metrics_port:
        yield _every(DEPTH_SECONDS, measure_depth)


async def _every(seconds: float, chore: Callable[[], Awaitable[None]]) -> None:
    while True:
        try:
            await chore()
        except StorageError as error:
            log.error("%s", error)
            await asyncio.sleep(RETRY_SECONDS)
        except Exception:
            log.exception("A periodic task failed, and will run again.")
            await asyncio.sleep(RETRY_SECONDS)
        await asyncio.sleep(seconds)
