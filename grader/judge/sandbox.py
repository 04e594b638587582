"""The judge's end of one sandbox: sends requests, reads hostile replies, and counts what it uses."""

import asyncio
import contextlib
import os
import signal
from collections.abc import Callable
from typing import TypeVar

from grader.judge.usage import read_usage
from grader.limits import Limits
from grader.report import Outcome
from grader.sandbox import wire

Reply = TypeVar("Reply", wire.Loaded, wire.Answers, wire.Trained, wire.Reading, wire.Sighting, wire.Varied)


class StoppedError(Exception):
    """The sandbox is gone, because of the learner's code."""

    def __init__(self, outcome: Outcome, message: str) -> None:
        super().__init__(message)
        self.outcome, self.message = outcome, message


class SandboxLostError(Exception):
    """The sandbox was killed from outside, which says nothing about the learner's code."""


def out_of_memory(limits: Limits) -> StoppedError:
    return StoppedError(Outcome.LIMIT, f"Your code met the memory limit of {limits.memory_mib} MiB.")


def malformed() -> StoppedError:
    message = "Your code garbled the sandbox's answer. Does it write to, or close, a file descriptor?"
    return StoppedError(Outcome.ERROR, message)


class Sandbox:
    def __init__(
        self,
        pid: int,
        exited: asyncio.Future[int],
        kill: Callable[[], None],
        reader: asyncio.StreamReader,
        writer: asyncio.StreamWriter,
        output: int,
        limits: Limits,
        warm_bytes: int,
    ) -> None:
        self.printed = bytearray()
        self.awaited: type[wire.Reply] | None = None
        self.seconds_on_request = 0.0
        self.seconds = 0.0
        self.stopped: StoppedError | None = None
        self.running_line = 0
        """Its last answer to `ask_for_line`, during the present request."""
        self._questions = 0
        self._pid, self._exited, self._kill = pid, exited, kill
        self._reader, self._writer, self._output = reader, writer, output
        self._limits = limits
        self._most_bytes = warm_bytes + (limits.memory_mib << 20)
        self._processor_seconds = 0.0
        self._timing_request = False
        os.set_blocking(output, False)
        asyncio.get_running_loop().add_reader(output, self._read_printed)

    @property
    def alive(self) -> bool:
        return not (self._exited.done() or self.stopped)

    def send(self, *requests: wire.Request | bytes) -> None:
        if not self._writer.is_closing():
            self._writer.write(b"".join(each if isinstance(each, bytes) else wire.encode(each) for each in requests))

    async def receive(self, kind: type[Reply], room: int = wire.NAMES_ROOM) -> Reply:
        """The next reply. Raises StoppedError if a limit, a crash or garbage comes in its place."""
        self.awaited, self.seconds_on_request, self._timing_request = kind, 0.0, False
        self.running_line = 0
        try:
            while (
                isinstance(reply := await self._read(room), wire.Sighting) and kind is wire.Answers and self._questions
            ):
                self.running_line, self._questions = reply.line, self._questions - 1
        except (asyncio.IncompleteReadError, ConnectionError):
            # If the code closed its channel and lives on, a time limit ends this wait.
            code = 0 if self.stopped else await asyncio.shield(self._exited)
            raise self.stop(self.stopped or self._explain_exit(code)) from None
        finally:
            self.awaited = None
        if not isinstance(reply, kind):
            raise self.stop(malformed())
        return reply

    def ask_for_line(self) -> None:
        if self.alive:
            self._questions += 1
            with contextlib.suppress(OSError):
                os.kill(self._pid, wire.WHICH_LINE)

    def charge(self, elapsed: float) -> float:
        """Adds the processor time used since the last call, and `elapsed` if it sleeps while we wait for it.

        Also stops a sandbox that has got round the cap on its address space, as by unmapping libraries to make room.
        """
        if not self.alive:
            return 0.0
        try:
            usage = read_usage(self._pid)
        except OSError:
            # It has just ended, or we are out of descriptors. Limits must hold even then.
            used = elapsed if self.awaited else 0.0
        else:
            used = usage.seconds - self._processor_seconds + (elapsed if usage.asleep and self.awaited else 0.0)
            self._processor_seconds = usage.seconds
            if usage.memory_bytes > self._most_bytes:
                self.stop(out_of_memory(self._limits))
        self.seconds += used
        # The time since the last tick may have gone to earlier requests, so a new request's clock starts only now.
        self.seconds_on_request += used if self._timing_request else 0.0
        self._timing_request = True
        return used

    def demote(self) -> None:
        """From now on it runs only on a core that nothing else wants."""
        if self.alive:
            with contextlib.suppress(OSError):
                os.sched_setscheduler(self._pid, os.SCHED_IDLE, os.sched_param(0))

    def stop(self, reason: StoppedError) -> StoppedError:
        """Kills the sandbox, and returns the first reason that was given for doing so."""
        if self.stopped is None:
            self.stopped = reason
            self._kill()
            # This wakes `receive`. On a busy host a demoted sandbox can take seconds to die.
            self._writer.transport.abort()
        return self.stopped

    def collect_printed(self) -> bytes:
        self._read_printed()
        return bytes(self.printed)

    def end(self) -> None:
        self.stop(StoppedError(Outcome.SKIPPED, "The run is over."))

    def close(self) -> None:
        self.end()
        asyncio.get_running_loop().remove_reader(self._output)
        os.close(self._output)

    async def _read(self, room: int) -> wire.Reply | None:
        size = int.from_bytes(await self._reader.readexactly(wire.HEADER_BYTES))
        return wire.decode_reply(await self._reader.readexactly(size)) if size <= room + wire.MARGIN else None

    def _read_printed(self) -> None:
        with contextlib.suppress(BlockingIOError):
            if not (chunk := os.read(self._output, 1 << 20)):
                asyncio.get_running_loop().remove_reader(self._output)
            self.printed += chunk[: (self._limits.output_kib << 10) + 1 - len(self.printed)]

    def _explain_exit(self, code: int) -> StoppedError:
        if code == -signal.SIGKILL:
            # Confined code has no way to send a signal.
            raise SandboxLostError
        if code == wire.EXIT_OUT_OF_MEMORY:
            return out_of_memory(self._limits)
        how = f"crashed Python: {signal.strsignal(-code)}" if code < 0 else f"ended Python, with exit code {code}"
        return StoppedError(Outcome.ERROR, f"Your code {how}.")
