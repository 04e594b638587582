"""One try at running some code: its sandboxes, and the time limits that hold over them."""

import asyncio
import random
import time
from typing import Self

from grader.judge.lanes import Place
from grader.judge.pool import Pool
from grader.judge.sandbox import Sandbox, StoppedError, out_of_memory
from grader.report import Outcome
from grader.sandbox import wire

# All are in seconds. This is how often each sandbox's use is read.
TICK = 0.025
# A run is slow once one request, or one sandbox in all, has taken this long.
# An ordinary call takes under a millisecond, and an ordinary experiment about a tenth of a second.
SLOW_REQUEST = 0.055
SLOW_SANDBOX = 0.6
# A slow run that has kept its priority loses it once a request, or a sandbox, has taken this long.
STUCK_REQUEST = 0.3
LONG_SANDBOX = 3
# Ending sandboxes, forking new ones and planning each take some milliseconds, so they wait until the report has left.
TIDY_AFTER = 0.012
_READ_REPLIES = 0.002
# From this share of a call's time on, the sandbox is asked which line is running.
_NEARLY = 0.9


class Attempt:
    """Use it in a `with`, which ends its sandboxes. It tells `place` when the run turns out slow."""

    def __init__(self, pool: Pool, code: str, place: Place | None = None) -> None:
        # As Python reads a file: no byte-order mark, and any line end.
        self.code = code.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
        self.limits = pool.limits
        self._pool, self._place = pool, place
        self._sandboxes: list[Sandbox] = []
        self._seconds = 0.0
        self._slow = self._idle = False

    def __enter__(self) -> Self:
        self._watcher = asyncio.create_task(self._watch())
        return self

    def __exit__(self, *_: object) -> None:
        self._watcher.cancel()
        asyncio.get_running_loop().call_later(TIDY_AFTER, self._tidy)

    def fix_priority(self, *, idle: bool) -> None:
        """Gives the sandboxes that are opened from now on the lowest priority, or the normal one, for good."""
        self._slow, self._idle = True, idle

    async def open(self, *first: wire.Request, main: bool = False, quiet: bool = False) -> tuple[Sandbox, wire.Loaded]:
        """A new sandbox with the code loaded. With `quiet`, what it prints while loading is dropped."""
        sandbox = await self._pool.take()
        self._sandboxes.append(sandbox)
        if self._idle:
            sandbox.demote()
        return sandbox, await self.load(sandbox, *first, main=main, quiet=quiet)

    async def load(
        self, sandbox: Sandbox, *first: wire.Request, main: bool = False, quiet: bool = False
    ) -> wire.Loaded:
        sandbox.send(*first, wire.Load(self.code, main, quiet))
        loaded = await sandbox.receive(wire.Loaded)
        self.stop_if_out_of_memory(sandbox, loaded.raised)
        return loaded

    @property
    def is_slow(self) -> bool:
        return self._slow

    def stop_if_out_of_memory(self, sandbox: Sandbox, *outcomes: object) -> None:
        for each in outcomes:
            if isinstance(each, wire.Raised) and each.out_of_memory:
                raise sandbox.stop(out_of_memory(self.limits))

    @property
    def is_spent(self) -> bool:
        return self._seconds > self.limits.run_seconds

    def printed(self) -> tuple[str, bool]:
        """The text, and whether it was cut."""
        text, limit = (
            b"".join(each.collect_printed() for each in self._sandboxes),
            self.limits.output_kib << 10,
        )
        return text[:limit].decode(errors="ignore"), len(text) > limit

    async def _watch(self) -> None:
        now = time.monotonic()
        while True:
            # Unevenly, so that code cannot sleep between ticks and be awake for each.
            await asyncio.sleep(TICK * random.uniform(0.5, 1.5))
            before, now = now, time.monotonic()
            # A late tick means that we were busy, and the sandbox may have been waiting for us.
            elapsed = min(now - before, 2 * TICK)
            self._seconds += sum(sandbox.charge(elapsed) for sandbox in self._sandboxes)
            # It also means that a request which looks slow may have its reply waiting, unread.
            await asyncio.sleep(_READ_REPLIES)
            for sandbox in self._sandboxes:
                if limit := self._limit_met(sandbox):
                    sandbox.stop(StoppedError(Outcome.LIMIT, f"Your code met the time limit of {limit}."))
                elif (
                    sandbox.awaited is wire.Answers and sandbox.seconds_on_request > _NEARLY * self.limits.call_seconds
                ):
                    sandbox.ask_for_line()
            if self._place and not self._idle:
                self._give_way(self._place)

    def _give_way(self, place: Place) -> None:
        if not self._slow and self._outlasts(SLOW_REQUEST, SLOW_SANDBOX):
            self._slow, self._idle = True, not place.turn_slow()
        if self._idle or self._outlasts(STUCK_REQUEST, LONG_SANDBOX):
            self._idle = True
            place.lose_priority()
            for sandbox in self._sandboxes:
                sandbox.demote()

    def _outlasts(self, request_seconds: float, sandbox_seconds: float) -> bool:
        return any(
            each.seconds > sandbox_seconds
            or (each.awaited not in (None, wire.Trained) and each.seconds_on_request > request_seconds)
            for each in self._sandboxes
        )

    def _limit_met(self, sandbox: Sandbox) -> str | None:
        if self.is_spent:
            return f"{self.limits.run_seconds:g} s for a whole run"
        if sandbox.awaited is None:
            return None
        if sandbox.awaited is wire.Trained:
            seconds, task = self.limits.experiment_seconds, "the experiment"
        else:
            seconds = self.limits.call_seconds
            task = "one call" if sandbox.awaited is wire.Answers else "executing the module"
        return f"{seconds:g} s for {task}" if sandbox.seconds_on_request > seconds else None

    def _tidy(self) -> None:
        for sandbox in self._sandboxes:
            sandbox.close()
        self._pool.restock(rehearse=not (self._place and self._place.lanes.is_busy))
