"""The judge's process. Its standard input is a socket to the client that started it."""

import asyncio
import gc
import os
import signal
import socket

import uvloop

from grader import messages
from grader.judge.pool import ONE_THREAD, Pool
from grader.process import die_with_parent, hide_memory


async def serve() -> None:
    reader, writer = await asyncio.open_connection(sock=socket.socket(fileno=0))
    if not (setup := await messages.receive(reader, messages.Setup)):
        return
    pool = Pool(setup.limits)

    # Imported only now, so that torch loads here and in the template at the same time.
    from grader.catalog import load_catalog
    from grader.judge.judge import Judge
    from grader.judge.selftest import find_breach

    judge = Judge(pool, load_catalog(setup.exercises_dir), setup.share)
    warming = judge.suites.prepare_defaults() if setup.warm is None else judge.suites.prepare(setup.warm)
    preparing = asyncio.create_task(warming)  # noqa: F841, RUF006 (a task needs an owner)
    if breach := await find_breach(pool):
        messages.send(writer, messages.Refused(reason=breach))
        await reader.read()
        return
    gc.freeze()
    messages.send(writer, messages.Ready())

    async def answer(request: messages.Request) -> None:
        started = messages.Started(number=request.number)
        report = await judge.grade(request.job, lambda: messages.send(writer, started))
        messages.send(writer, messages.Finished(number=request.number, report=report))

    async with asyncio.TaskGroup() as tasks:
        while order := await messages.receive(reader, messages.Order):
            if isinstance(message := order.root, messages.Request):
                tasks.create_task(answer(message))
                continue
            if message.changed:
                judge.suites.reload(load_catalog(setup.exercises_dir), message.slugs)
            tasks.create_task(judge.suites.prepare(message.slugs))
        os._exit(0)


if __name__ == "__main__":
    die_with_parent(os.getppid())
    hide_memory()
    # Ctrl+C then reaches only the client, which can let runs finish first. A new session would do that too, but Linux
    # shares the cores equally between sessions, whatever their priorities.
    os.setpgid(0, 0)
    # A service manager may send SIGTERM to every process. The client ends this one, once it has drained.
    # The template and its sandboxes inherit this.
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    os.environ.update(ONE_THREAD)
    # The next two are inherited as well. Pages come before grading when both want a core.
    os.nice(5)
    # On a busy host the judge then reads a sandbox's replies in batches, and does not interrupt it for each one.
    os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))
    uvloop.run(serve())
