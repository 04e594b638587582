"""Exits with 2 when the output cannot be written. Rich and Typer would exit with 1, which means not solved."""

import contextlib
import errno
import os
import sys
from collections.abc import Iterator

import typer
from rich.console import Console

from app.errors import SetupError

_CUT_SHORT = 2


class Terminal(Console):
    def on_broken_pipe(self) -> None:
        raise BrokenPipeError(errno.EPIPE, os.strerror(errno.EPIPE))


@contextlib.contextmanager
def printing() -> Iterator[None]:
    """Wraps a command that prints. A full disk gets a message, but a closed pipe, as after `| head`, does not."""
    try:
        yield
    except OSError as error:
        if error.errno not in (errno.EPIPE, errno.ENOSPC):
            raise
        # Otherwise Python tries the same write again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if error.errno == errno.EPIPE:
            raise typer.Exit(_CUT_SHORT) from error
        raise SetupError(f"Cannot write the output: {error.strerror}.") from error
