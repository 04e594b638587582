"""The names that the editor knows, with their signatures and short docs."""

import asyncio
import sys
from contextlib import suppress
from functools import cached_property
from importlib.metadata import version
from pathlib import Path
from typing import Literal

import anyio
from pydantic import BaseModel, ValidationError

from grader.cache import CacheFile
from grader.metadata import Rule

Kind = Literal["function", "class", "module", "value"]


class Entry(BaseModel, frozen=True):
    kind: Kind
    signatures: list[str] = []
    """One for each way to call it, such as `(input, dim=None) -> Tensor`."""
    doc: str = ""
    """Plain text, with `backticks` around code and $dollars$ around TeX."""


class Library(BaseModel, frozen=True):
    offered: dict[str, dict[str, Entry]]
    """By module or class, such as `torch.nn` or `torch.Tensor`, and then by name."""
    members: dict[str, list[str]]
    """Every name in each module, also those that are not offered. Any other name is misspelt."""
    homes: dict[str, str]
    """Where each class is defined: `torch.optim.AdamW` maps to `torch.optim.adamw.AdamW`."""

    def forbidden_by(self, rule: Rule) -> list[str]:
        return [name for name in self._operations if rule.forbids(name) or rule.forbids(self.homes.get(name, name))]

    @cached_property
    def _operations(self) -> list[str]:
        # A rule against torch's `max` says nothing of Python's.
        owners = [owner for owner in self.offered if owner.partition(".")[0] in ("torch", "numpy")]
        return [f"{owner}.{name}" for owner in owners for name in self.offered[owner]]


async def load_library() -> Library:
    """Another process builds it, so that the server never loads torch. It is cached until a library is upgraded."""
    cache = await asyncio.to_thread(_cache)
    if kept := await asyncio.to_thread(cache.read):
        with suppress(ValidationError):
            return Library.model_validate_json(kept)
    made = await anyio.run_process([sys.executable, "-P", "-m", "app.editor.introspection"], stderr=None)
    await asyncio.to_thread(cache.write, made.stdout)
    return Library.model_validate_json(made.stdout)


def _cache() -> CacheFile[bytes]:
    maker = Path(__file__).with_name("introspection.py").read_text(encoding="utf-8")
    return CacheFile("editor.library", bytes, sys.version, *map(version, ("torch", "numpy", "einops")), maker)
