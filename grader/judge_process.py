"""Starts the judge's process for its supervisor, and tells why it ended if it never became ready."""

import asyncio
import contextlib
import os
import signal
import socket
import sys
from asyncio.subprocess import PIPE, STDOUT, Process

# The judge reads hostile bytes, so it is given no variable that could hold a password. These are names' beginnings.
INHERITED = ("PYTHON", "LD_LIBRARY_PATH", "PATH", "HOME", "XDG_CACHE_HOME", "TMPDIR", "USER", "LOGNAME", "LANG", "LC_")
LAST_WORDS_SECONDS = 5
LAST_WORDS_BYTES = 2048


class StartError(Exception):
    """A judge ended before it was ready. With `passing`, it lacked something that the host may soon have again."""

    def __init__(self, cause: str, *, passing: bool = False) -> None:
        super().__init__(cause)
        self.passing = passing


async def start_judge(channel: socket.socket) -> Process:
    environment = {name: value for name, value in os.environ.items() if name.startswith(INHERITED)}
    return await asyncio.create_subprocess_exec(
        sys.executable, "-P", "-m", "grader.judge", stdin=channel.fileno(), stdout=PIPE, stderr=STDOUT, env=environment
    )


async def relay_output(judge: Process) -> str:
    """Copies what the judge and its template print to our standard error. Gives the end of it."""
    assert judge.stdout is not None
    last = b""
    while chunk := await judge.stdout.read(1 << 16):
        last = (last + chunk)[-LAST_WORDS_BYTES:]
        # The log may be on a full disk.
        with contextlib.suppress(OSError):
            os.write(2, chunk)
    return last.decode(errors="replace")


async def explain_failed_start(judge: Process, last_words: asyncio.Task[str]) -> StartError:
    # Python closes the channel first, and prints its traceback afterwards.
    with contextlib.suppress(TimeoutError):
        await asyncio.wait_for(asyncio.gather(judge.wait(), asyncio.shield(last_words)), LAST_WORDS_SECONDS)
    if judge.returncode == -signal.SIGKILL:
        return StartError("The judge was killed while starting. The host may be short of memory.", passing=True)
    # A traceback's frames are indented. The template's error, if it has one, comes before the judge's own.
    lines = last_words.result().splitlines() if last_words.done() else []
    errors = [line for line in lines if line[:1].strip() and not line.startswith("Traceback")]
    cause = "; ".join(dict.fromkeys(errors[-2:])).removesuffix(".") or f"its exit code is {judge.returncode}"
    return StartError(f"The judge stopped while starting: {cause}.")
