"""Results that are slow to work out, kept in the user's cache folder."""

import contextlib
import functools
import hashlib
import importlib.metadata
from pathlib import Path
from typing import Generic, TypeVar

import msgspec
from platformdirs import user_cache_path

Kept = TypeVar("Kept")


class CacheFile(Generic[Kept]):
    """One value under one key. A file that is missing, stale, cut short or unwritable only costs time."""

    def __init__(self, name: str, kind: type[Kept], *key: object) -> None:
        self._path = user_cache_path("paperkata") / f"{name}.msgpack"
        self._kind = kind
        self._key = digest(_grader_source(), *key).encode()

    def read(self) -> Kept | None:
        with contextlib.suppress(OSError, msgspec.DecodeError):
            if (kept := self._path.read_bytes()).startswith(self._key):
                return msgspec.msgpack.decode(kept.removeprefix(self._key), type=self._kind)
        return None

    def write(self, value: Kept) -> None:
        with contextlib.suppress(OSError):
            self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._path.write_bytes(self._key + msgspec.msgpack.encode(value))


def digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()


@functools.cache
def _grader_source() -> str:
    sources = sorted(Path(__file__).parent.rglob("*.py"))
    return digest(importlib.metadata.version("torch"), *(path.read_bytes() for path in sources))
