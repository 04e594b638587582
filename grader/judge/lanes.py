"""Decides when a run may start, and what becomes of one that turns out slow.

A run starts in a slot, at full priority. If it takes longer than an ordinary verdict, it gives up the slot and moves to
the slow lane, where it gets only idle cores. So slow runs never keep an ordinary one waiting.

A few slow runs keep their priority for a while, so that a slow but right solution ends on a busy host too.
The slow lane has as many places as memory allows beside the slots. If all are taken, the run is ended, and starts again
when one is free.
"""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Callable

import anyio

from grader import host
from grader.limits import Limits, Share


class Lanes:
    def __init__(self, limits: Limits, share: Share) -> None:
        self._limits = limits
        self._slots = asyncio.Semaphore(share.slots)
        self.memory = asyncio.Semaphore(share.live_runs)
        """Every live run and search holds one share."""
        self.slow_places = anyio.Semaphore(max(1, share.live_runs - share.slots))
        self.slow_with_priority = anyio.Semaphore(max(1, share.slots // 2))
        self.live_runs = 0

    @contextlib.asynccontextmanager
    async def enter(
        self, *, slow: bool = False, on_no_place: Callable[[], object] | None = None
    ) -> AsyncIterator["Place"]:
        """Waits, in order of arrival, for a slot (or a place in the slow lane, if `slow`), and then for memory.

        `on_no_place` must end the run. It is called if the run turns slow while the slow lane is full.
        """
        with contextlib.ExitStack() as stack:
            place, lane = Place(self, stack, on_no_place), self.slow_places if slow else self._slots
            await lane.acquire()
            place.slot.callback(lane.release)
            async with self.memory:
                while self.is_short_of_memory:  # noqa: ASYNC110 (nothing signals that memory has come free)
                    await asyncio.sleep(0.05)
                self.live_runs += 1
                try:
                    yield place
                finally:
                    self.live_runs -= 1

    @property
    def is_busy(self) -> bool:
        """Every slot is taken, so no core is likely to be idle."""
        return self._slots.locked()

    @property
    def is_short_of_memory(self) -> bool:
        """The default number of live runs counts on the host's whole memory, but other programs may be using it."""
        limits = self._limits
        return self.live_runs > 0 and limits.live_runs is None and host.free_memory_bytes() < limits.run_bytes


class Place:
    """What one run holds: a slot at first, and perhaps a place in the slow lane later."""

    def __init__(self, lanes: Lanes, stack: contextlib.ExitStack, on_no_place: Callable[[], object] | None) -> None:
        self.lanes = lanes
        self._stack, self._on_no_place = stack, on_no_place
        self.slot = stack.enter_context(contextlib.ExitStack())
        self._priority = stack.enter_context(contextlib.ExitStack())

    def turn_slow(self) -> bool:
        """Moves the run to the slow lane, and says whether it may keep its priority for now."""
        if _try_to_take(self.lanes.slow_places, self._stack) or self._on_no_place is None:
            self.slot.close()
            return _try_to_take(self.lanes.slow_with_priority, self._priority)
        self._on_no_place()
        # The run is about to be killed. At the lowest priority, even dying would have to wait for an idle core.
        return True

    def lose_priority(self) -> None:
        self._priority.close()


def _try_to_take(semaphore: anyio.Semaphore, until: contextlib.ExitStack) -> bool:
    try:
        semaphore.acquire_nowait()
    except anyio.WouldBlock:
        return False
    until.callback(semaphore.release)
    return True
