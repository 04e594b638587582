"""Starts the template, and keeps a few sandboxes forked ahead of need."""

import asyncio
import contextlib
import os
import socket
import struct
import subprocess
import sys
from collections import deque
from functools import cached_property

from grader.judge.sandbox import Sandbox
from grader.judge.usage import read_usage
from grader.limits import Limits
from grader.sandbox.orders import MESSAGE, Order

ONE_THREAD = dict.fromkeys(["OMP_NUM_THREADS", "MKL_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MALLOC_ARENA_MAX"], "1")
SPARES = 4
MOST_DYING = 8


class Pool:
    """If the template dies, this process exits too. So the client recovers from either death in the same way."""

    def __init__(self, limits: Limits) -> None:
        self.limits = limits
        self._spares: deque[asyncio.Task[Sandbox]] = deque()
        self._forks: deque[asyncio.Future[tuple[int, asyncio.Future[int]]]] = deque()
        self._exits: dict[int, asyncio.Future[int]] = {}
        self._dying: set[asyncio.Future[int]] = set()
        self._loop = asyncio.get_running_loop()
        self._control, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        # The template is a new program, not a fork of ours. Of our environment it gets only where libraries are.
        environment = {"PYTHONPATH": os.pathsep.join(sys.path), "CUDA_VISIBLE_DEVICES": "", **ONE_THREAD}
        environment |= {name: os.environ[name] for name in ["LD_LIBRARY_PATH"] if name in os.environ}
        # torch._dynamo insists on a cache folder that exists. Nothing is written there, even where it could be.
        environment["TORCHINDUCTOR_CACHE_DIR"] = "/"
        arguments = map(str, (os.getpid(), limits.memory_mib << 20, limits.output_kib << 10))
        command = [sys.executable, "-P", "-m", "grader.sandbox.template", *arguments]
        with theirs:
            self._template = subprocess.Popen(command, stdin=theirs.fileno(), stdout=2, env=environment, cwd="/")
        self._loop.add_reader(self._control, self._hear)
        self.restock()

    async def take(self) -> Sandbox:
        """A sandbox that has seen no code. Raises OSError if none can be made, as for lack of descriptors."""
        # At the lowest priority a killed sandbox needs an idle core even to die, and holds its memory until then.
        while len(self._dying) > MOST_DYING:
            await asyncio.wait(self._dying, return_when=asyncio.FIRST_COMPLETED)
        while self._spares and _is_spoiled(self._spares[0]):
            if not (spoiled := self._spares.popleft()).exception():
                spoiled.result().close()
        if not self._spares:
            self._spares.append(self._loop.create_task(self._fork(Order.FORK)))
        spare = self._spares.popleft()
        try:
            return await asyncio.shield(spare)
        except asyncio.CancelledError:
            self._spares.appendleft(spare)
            raise

    def restock(self, *, rehearse: bool = True) -> None:
        """A rehearsal speeds up the sandbox's run but costs more than it saves, so it is for when a core is idle."""
        while len(self._spares) < SPARES:
            self._spares.append(self._loop.create_task(self._fork(Order.FORK_AND_REHEARSE if rehearse else Order.FORK)))

    def close(self) -> None:
        self._loop.remove_reader(self._control)
        self._template.kill()
        self._template.wait()

    async def _fork(self, order: Order) -> Sandbox:
        # If a step fails, closing our ends is enough: a sandbox leaves when its channel ends.
        with contextlib.ExitStack() as ours:
            channel, their_channel = socket.socketpair()
            ours.enter_context(channel)
            with their_channel, contextlib.ExitStack() as theirs:
                output, their_output = os.pipe()
                ours.callback(os.close, output)
                theirs.callback(os.close, their_output)
                self._order(order, 0, their_channel.fileno(), their_output)
            self._forks.append(forked := self._loop.create_future())
            pid, exited = await forked
            warm_bytes = self._warm_bytes
            streams = await asyncio.open_connection(sock=channel)
            ours.pop_all()
        return Sandbox(pid, exited, lambda: self._kill(pid, exited), *streams, output, self.limits, warm_bytes)

    @cached_property
    def _warm_bytes(self) -> int:
        """The template's memory, once it has begun to fork."""
        return read_usage(self._template.pid).memory_bytes

    def _kill(self, pid: int, exited: asyncio.Future[int]) -> None:
        if not exited.done():
            self._dying.add(exited)
            self._order(Order.KILL, pid)

    def _order(self, order: Order, pid: int, *descriptors: int) -> None:
        # If the template has died, `_hear` is about to find out.
        with contextlib.suppress(ConnectionError):
            socket.send_fds(self._control, [MESSAGE.pack(order, pid, 0)], descriptors)

    def _hear(self) -> None:
        try:
            order, pid, code = MESSAGE.unpack(self._control.recv(MESSAGE.size))
        except (ConnectionError, struct.error):
            cause = "The process that starts the sandboxes has ended. It may have been killed for lack of memory."
            print(cause, file=sys.stderr, flush=True)
            os._exit(2)
        if order == Order.FORKED:
            self._exits[pid] = self._loop.create_future()
            self._forks.popleft().set_result((pid, self._exits[pid]))
        else:
            self._dying.discard(exited := self._exits.pop(pid))
            exited.set_result(code)


def _is_spoiled(spare: asyncio.Task[Sandbox]) -> bool:
    """It could not be made, or was killed while it waited."""
    return spare.done() and (spare.exception() is not None or not spare.result().alive)
