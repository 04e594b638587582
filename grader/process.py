"""Linux process settings that the standard library has no call for. See prctl(2) and madvise(2)."""

import ctypes
import os
import re
import signal
from pathlib import Path

_PR_SET_PDEATHSIG = 1
_PR_SET_DUMPABLE = 4
_MADV_COLLAPSE = 25
# A line of /proc/self/maps for private memory with no file behind it.
_HEAP = re.compile(r"^(\w+)-(\w+) rw-p \S+ \S+ 0 +(?:\[heap\])?$", re.MULTILINE)

_libc = ctypes.CDLL(None, use_errno=True)


def die_with_parent(parent: int) -> None:
    _prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
    # The signal never comes if the parent died before we asked for it.
    if os.getppid() != parent:
        os._exit(1)


def hide_memory() -> None:
    """No core dump, and no other process of this user may trace this one or read its memory."""
    _prctl(_PR_SET_DUMPABLE, 0)


def use_huge_pages() -> None:
    """Moves the heap into pages of 2 MiB, so that a fork copies and frees far fewer page-table entries.

    It only saves time, so nothing is lost where the kernel declines, as those before 6.1 do.
    """
    for bounds in _HEAP.findall(Path("/proc/self/maps").read_text()):
        start, end = (int(each, 16) for each in bounds)
        _libc.madvise(ctypes.c_void_p(start), ctypes.c_size_t(end - start), _MADV_COLLAPSE)


def _prctl(option: int, value: int) -> None:
    if _libc.prctl(option, *map(ctypes.c_ulong, (value, 0, 0, 0))):
        raise OSError(ctypes.get_errno(), f"prctl({option}) failed")
