"""The warm process that every sandbox is forked from. It sees descriptors and process ids, never a submission."""

import contextlib
import gc
import os
import re
import select
import signal
import socket
import sys
from pathlib import Path

from grader.process import die_with_parent, hide_memory, use_huge_pages
from grader.sandbox import child
from grader.sandbox.confine import build_filter
from grader.sandbox.orders import MESSAGE, Order
from grader.sandbox.preload import preload


def main(judge: int, memory_bytes: int, output_bytes: int) -> None:
    die_with_parent(judge)
    # A host that runs out of memory then kills the largest sandbox, and not the server.
    Path("/proc/self/oom_score_adj").write_text("1000")
    hide_memory()
    control = socket.socket(fileno=0)
    system_calls = build_filter()
    preload()
    if shared := re.search(r"^\S+ .w.s .*", Path("/proc/self/maps").read_text(), re.MULTILINE):
        sys.exit(f"A library has mapped shared memory, through which one run could reach another: {shared[0]}")
    # Frozen objects are never visited by a child's collector, so their pages stay shared.
    gc.collect()
    gc.freeze()
    use_huge_pages()

    template = os.getpid()
    children: set[int] = set()
    exits = _wake_on_child_exit()
    while True:
        ready, _, _ = select.select([control.fileno(), exits], [], [])
        if exits in ready:
            os.read(exits, 4096)
            _reap(children, control)
            continue
        message, descriptors, _, _ = socket.recv_fds(control, MESSAGE.size, 2)
        if not message:
            return
        order, pid, _ = MESSAGE.unpack(message)
        if order in (Order.FORK, Order.FORK_AND_REHEARSE):
            if (pid := os.fork()) == 0:
                channel, output = descriptors
                rehearses = order == Order.FORK_AND_REHEARSE
                child.main(template, channel, output, system_calls, memory_bytes, output_bytes, rehearses)
            children.add(pid)
            for descriptor in descriptors:
                os.close(descriptor)
            control.send(MESSAGE.pack(Order.FORKED, pid, 0))
        elif pid in children:
            # Only the parent can be sure that the id has not passed to another process.
            os.kill(pid, signal.SIGKILL)


def _wake_on_child_exit() -> int:
    reading, writing = os.pipe2(os.O_NONBLOCK)
    signal.set_wakeup_fd(writing)
    signal.signal(signal.SIGCHLD, lambda *_: None)
    return reading


def _reap(children: set[int], control: socket.socket) -> None:
    while children:
        pid, status = os.waitpid(-1, os.WNOHANG)
        if pid == 0:
            return
        children.remove(pid)
        control.send(MESSAGE.pack(Order.EXITED, pid, os.waitstatus_to_exitcode(status)))


if __name__ == "__main__":
    # The judge may leave with a message still unread.
    with contextlib.suppress(ConnectionError):
        main(*map(int, sys.argv[1:]))
