"""Finds the editor's marks in another process, since parsing holds the GIL and hostile code can crash the parser."""

import asyncio
import json
import sys
from asyncio.subprocess import PIPE, Process
from contextlib import suppress

from pydantic import TypeAdapter

from app.editor.library import Library, load_library
from app.editor.marks import Mark
from app.errors import QueueFullError

TIMEOUT_SECONDS = 20
MOST_WAITING = 100
# A mark quotes a name, which may be as long as the code.
_LONGEST_ANSWER = 2**24
_MARKS = TypeAdapter(list[Mark])


class Assistant:
    """Starts nothing until an editor first asks."""

    def __init__(self) -> None:
        self._library: Library | None = None
        self._process: Process | None = None
        self._loading = asyncio.Lock()
        self._one_at_a_time = asyncio.Lock()
        self._waiting = 0

    async def library(self) -> Library:
        async with self._loading:
            self._library = self._library or await load_library()
        return self._library

    async def marks(self, code: str) -> list[Mark]:
        """Also empty if the parser crashes or times out on this code."""
        if self._waiting >= MOST_WAITING:
            raise QueueFullError("Too much code is waiting to be read. Try again in a moment.")
        self._waiting += 1
        try:
            async with self._one_at_a_time:
                return await self._ask(code)
        finally:
            self._waiting -= 1

    async def aclose(self) -> None:
        if process := self._process:
            self._process = None
            with suppress(ProcessLookupError):
                process.kill()
            await process.wait()

    async def _ask(self, code: str) -> list[Mark]:
        if self._process is None or self._process.returncode is not None:
            members = (await self.library()).members
            self._process = await _start()
            _send(self._process, members)
        assert self._process.stdout is not None
        marks = None
        try:
            with suppress(OSError, ValueError):
                _send(self._process, code)
                marks = _MARKS.validate_json(await asyncio.wait_for(self._process.stdout.readline(), TIMEOUT_SECONDS))
        finally:
            # An answer that is left in the pipe would go to the next learner.
            if marks is None:
                await self.aclose()
        return marks or []


async def _start() -> Process:
    command = (sys.executable, "-P", "-m", "app.editor.marks")
    # In a session of its own, since Ctrl+C in a terminal is for the server.
    return await asyncio.create_subprocess_exec(
        *command, stdin=PIPE, stdout=PIPE, limit=_LONGEST_ANSWER, start_new_session=True
    )


def _send(process: Process, message: object) -> None:
    assert process.stdin is not None
    # uvloop raises on a write to a closed pipe. The next read reports the death.
    if not process.stdin.is_closing():
        process.stdin.write(json.dumps(message).encode() + b"\n")
