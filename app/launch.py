"""Starts a node: the grader first, because it takes longest, and the rest while it warms up."""

import asyncio
import importlib
import logging
import os
import socket
import sys
from collections.abc import Coroutine
from contextlib import nullcontext
from typing import Any

from pydantic import SecretStr
from uvicorn.loops.auto import auto_loop_factory

from app.errors import SetupError
from app.runs.queues import EmbeddedQueue, Queue, open_queue
from app.settings import PREFIX, SECRETS, Settings, unknown_variables
from grader.client import Grader
from grader.process import hide_memory
from grader.supervisor import CannotGradeError

log = logging.getLogger(__name__)

OPEN_FILES = 16_384


def launch(settings: Settings) -> None:
    if settings.reload and settings.queue_url:
        raise SetupError("--reload cannot reach the workers of a shared queue. Leave out PAPERKATA_QUEUE_URL.")
    with _listen(settings.host, settings.port) as listener:
        _run(_serve(settings, listener))


def launch_worker(settings: Settings) -> None:
    if settings.queue_url is None:
        raise SetupError(
            "A worker needs PAPERKATA_QUEUE_URL, such as redis://:PASSWORD@HOST, as the web nodes have it."
        )
    # A worker listens only if it is given a port, since a web node on the same machine may have the default one.
    with _listen(settings.host, settings.port) if "port" in settings.model_fields_set else nullcontext() as listener:
        _run(_work(settings, settings.queue_url, listener))


async def _serve(settings: Settings, listener: socket.socket) -> None:
    async with open_queue(settings) as queue:
        await _load(settings, "app.web.server")
        from app.web.server import serve_site

        announcement = asyncio.create_task(_announce(queue))
        await serve_site(settings, queue, listener)
        announcement.cancel()


async def _work(settings: Settings, url: SecretStr, listener: socket.socket | None) -> None:
    async with EmbeddedQueue(settings) as grader:
        await _load(settings, "app.cluster.worker")
        from app.cluster.worker import work

        await work(settings, url, grader, listener)


async def _load(settings: Settings, module: str) -> None:
    """Sets up logging, and imports the node's main module, which takes a second or so."""

    def load() -> None:
        from app.logs import configure_logs

        configure_logs(settings)
        for name in unknown_variables():
            log.warning("%s is not a setting, and has no effect. docs/operators.md lists the settings.", name)
        importlib.import_module(module)

    # In a thread, so that the loop is free to start the judge meanwhile.
    await asyncio.to_thread(load)


async def _announce(queue: Queue) -> None:
    if not isinstance(queue, Grader):
        log.info("Runs go to the shared queue, where `paperkata worker` grades them.")
        return
    try:
        await queue.wait_until_ready()
    except CannotGradeError as error:
        log.error("Runs will %s until a judge starts. %s", "be refused" if queue.refusal else "wait", error)
    else:
        log.info("The sandbox passed its self-test. Ready to grade.")


def _run(node: Coroutine[Any, Any, None]) -> None:
    _prepare_process()
    with asyncio.Runner(loop_factory=auto_loop_factory()) as runner:
        runner.run(node)


def _listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        raise SetupError(f"Cannot listen: {error.strerror}. Choose another --host or --port.") from error


def _prepare_process() -> None:
    # Child processes must not inherit the URLs that hold passwords. Their variables may be in any letter case.
    for name in [name for name in os.environ if name.upper().removeprefix(PREFIX).lower() in SECRETS]:
        del os.environ[name]
    if sys.platform == "linux":
        import resource

        hide_memory()
        # A class's browsers hold more connections than the usual soft limit of 1,024.
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, OPEN_FILES)), hard))
