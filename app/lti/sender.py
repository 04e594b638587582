"""Empties the outbox. Each platform has a task of its own, so that one which is down holds up no other."""

import asyncio
import logging
from dataclasses import replace

from sqlalchemy import Connection

from app.errors import RefusedError, StorageError
from app.lti import deliveries, grade_service, links, platforms
from app.lti.calls import PlatformError, RateLimitError, UnavailableError
from app.lti.client import Client
from app.lti.deliveries import SENDING_SECONDS, Delivery
from app.lti.grade_service import LineItem
from app.lti.links import Link
from app.lti.platforms import Platform
from app.lti.urls import require_url
from app.storage.database import Database
from app.storage.tables import lti_links

log = logging.getLogger(__name__)

LONGEST_PAUSE_SECONDS = 15


class Sender:
    def __init__(self, database: Database, client: Client) -> None:
        self._database = database
        self._client = client
        self._tasks: dict[int, asyncio.Task[None]] = {}

    async def look_for_work(self) -> None:
        for platform_id in await self._database.read(deliveries.platforms_with_work):
            if platform_id not in self._tasks or self._tasks[platform_id].done():
                self._tasks[platform_id] = asyncio.create_task(self._serve(platform_id))

    async def aclose(self) -> None:
        for task in self._tasks.values():
            task.cancel()
        await asyncio.gather(*self._tasks.values(), return_exceptions=True)

    async def _serve(self, platform_id: int) -> None:
        try:
            await self.drain(platform_id)
        except (StorageError, RefusedError) as error:
            log.error("Scores cannot be sent just now. %s", error)
            await asyncio.sleep(LONGEST_PAUSE_SECONDS)
        except Exception:
            log.exception("Sending scores failed, and will be tried again.")
            await asyncio.sleep(LONGEST_PAUSE_SECONDS)

    async def drain(self, platform_id: int) -> None:
        """Until nothing is due."""
        failures = 0
        while True:
            platform = await self._database.read(platforms.get, platform_id)
            # The line item is read first, so that even a link's first score is worked out with the platform's points.
            if link := await self._database.write(links.take_unread, platform_id):
                await self._read(platform, link)
            batch = await self._database.write(deliveries.take, platform_id)
            if batch is None:
                return
            errors = await asyncio.gather(*(self._send(platform, each) for each in batch))
            await self._database.write(deliveries.settle, list(zip(batch, errors, strict=True)))
            outages = [each for each in errors if isinstance(each, UnavailableError)]
            limits = [each.seconds for each in outages if isinstance(each, RateLimitError)]
            if limits or (outages and len(outages) == len(batch)):
                failures += 1
                log.warning("Scores for %s wait. %s", platform.issuer, outages[0])
                await asyncio.sleep(max([min(failures - 1, LONGEST_PAUSE_SECONDS), *limits]))
            elif batch:
                failures = 0

    async def _send(self, platform: Platform, delivery: Delivery) -> PlatformError | None:
        try:
            # It must end before another node may take the score.
            async with asyncio.timeout(SENDING_SECONDS):
                await grade_service.send_score(self._client, platform, delivery)
        except TimeoutError:
            return UnavailableError(f"The platform did not take the score within {SENDING_SECONDS} seconds.")
        except PlatformError as error:
            return error
        return None

    async def _read(self, platform: Platform, link: Link) -> None:
        try:
            async with asyncio.timeout(links.REREAD.total_seconds()):
                item = await grade_service.read_line_item(self._client, platform, link)
            if item and not link.line_item_url:
                require_url(item.id, "The line item", given_by=platform.token_url)
        except (RefusedError, TimeoutError) as error:
            log.warning("A line item of %s cannot be read. %s", platform.issuer, error)
            if isinstance(error, UnavailableError | TimeoutError):
                return
            item = None
        await self._database.write(_take_up, link, item)


def _take_up(connection: Connection, asked: Link, item: LineItem | None) -> None:
    for old in links.where(connection, lti_links.c.id == asked.id):
        # A launch meanwhile may have asked for another reading.
        new = replace(old, next_read_at=None) if old.next_read_at == asked.next_read_at else old
        if item:
            new = replace(new, line_item_url=old.line_item_url or item.id, points=item.points, item_due_at=item.due_at)
        links.change(connection, old, new)
