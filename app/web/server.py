"""Runs the site under uvicorn until a signal stops it."""

import asyncio
import gc
import logging
import math
import signal
import socket
from functools import partial

import uvicorn

from app.runs.queues import Queue
from app.services import Services, open_services
from app.settings import Settings
from app.web.connections import BoundedProtocol, UnfinishedBodies
from app.web.factory import create_app

log = logging.getLogger(__name__)


async def serve_site(settings: Settings, queue: Queue, listener: socket.socket) -> None:
    async with open_services(settings, queue) as services:
        server = _DrainingServer(services)
        # uvicorn raises the signal again when it is done, which would end us before the services close.
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, server.handle_exit)
        # The objects made so far are never freed. Without this, each full garbage collection would go through them.
        gc.freeze()
        _say_where(settings, listener)
        await server.serve([listener])


def _say_where(settings: Settings, listener: socket.socket) -> None:
    host = f"[{settings.host}]" if ":" in settings.host else settings.host
    url = f"http://{host}:{listener.getsockname()[1]}/"
    if settings.public_url:
        url = f"{settings.public_url}, listens on {url}"
    place = "PostgreSQL" if settings.database_url else settings.data_dir.absolute()
    log.info("Paperkata is at %s and keeps its data in %s", url, place)


class _DrainingServer(uvicorn.Server):
    def __init__(self, services: Services) -> None:
        self._services = services
        settings = services.settings
        protocol = partial(BoundedProtocol, request_seconds=settings.request_seconds, bodies=UnfinishedBodies())
        config = uvicorn.Config(
            create_app(services),
            http=protocol,  # type: ignore[arg-type]
            lifespan="on",
            ws="none",
            log_config=None,
            access_log=False,
            server_header=False,
            proxy_headers=bool(settings.trusted_proxies),
            forwarded_allow_ips=[str(network) for network in settings.trusted_proxies],
            # Longer than proxies and clients keep an idle connection, so that none sends into a closing one.
            timeout_keep_alive=75,
            timeout_graceful_shutdown=math.ceil(settings.drain_seconds) + 2,
        )
        super().__init__(config)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # uvicorn waits for open requests, and they wait for their runs, so both must wind down at once.
        drain = asyncio.create_task(self._services.dispatcher.drain(self._services.settings.drain_seconds))
        await super().shutdown(sockets)
        if not self.force_exit:
            await drain
