"""What every benchmark needs: a site, a stopwatch, and a row to report."""

import contextlib
import itertools
import math
import os
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from typing import Any

import httpx
import psutil

from grader.catalog import load_catalog
from grader.limits import Limits
from tests.nodes import Node

EXERCISES = load_catalog().exercises
BPR = EXERCISES["bpr"]
CORES = len(os.sched_getaffinity(0))
# A judge tidies up and plans ahead after each run. That must not fall into the next one's time.
PAUSE_SECONDS = 0.2

_serial = itertools.count()


@dataclass(frozen=True)
class Row:
    what: str
    value: float
    unit: str = "s"
    against: str = ""
    """What `value` is set beside. It was measured in the same run."""
    baseline: float | None = None


@contextlib.contextmanager
def scratch() -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        yield Path(folder)


@contextlib.contextmanager
def idle_site(**settings: object) -> Iterator[Node]:
    with node("serve", **settings) as site:
        yield until_idle(site.until_health())


@contextlib.contextmanager
def node(command: str, **settings: Any) -> Iterator[Node]:
    with scratch() as folder, Node(command, folder / "data", judges=len(Limits().shares()), **settings) as started:
        yield started


def until_idle(site: Node) -> Node:
    """A new judge goes on preparing exercises for a while."""

    def used() -> float:
        with contextlib.suppress(psutil.NoSuchProcess):
            return sum(sum(each.cpu_times()[:2]) for each in processes(site))
        return math.inf

    before = -1.0
    while not abs((now := used()) - before) < 0.03:
        before = now
        time.sleep(0.5)
    return site


def processes(site: Node) -> list[psutil.Process]:
    server = psutil.Process(site.process.pid)
    return [server, *server.children(recursive=True)]


def memory_mib(site: Node) -> float:
    """Needs root, since the site's processes let nobody else measure them."""
    return float(sum(each.memory_full_info().pss for each in processes(site)) / 2**20)


def varied(code: str) -> str:
    """Never the same text twice, so that no cache can answer."""
    return f"{code}\nvariant = {next(_serial)}\n"


def submit(client: httpx.Client, code: str, slug: str = "bpr", *, solved: bool = True, **fields: str) -> Any:
    """Raises unless the run gets the verdict that it should."""
    answer = client.post(f"/api/exercises/{slug}/runs", params={"wait": 140}, json={"code": varied(code), **fields})
    run = answer.raise_for_status().json()
    if (run["status"], run["solved"]) != ("finished", solved):
        raise RuntimeError(f"A run got the wrong verdict: {answer.text}")
    return run


def seconds(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def medians(*works: Callable[[], object], rounds: int, pause: float = PAUSE_SECONDS) -> list[float]:
    """The works take turns, so that whatever else the machine does falls on all alike."""
    times: list[list[float]] = [[] for _ in works]
    for _ in range(rounds):
        for work, taken in zip(works, times, strict=True):
            time.sleep(pause)
            taken.append(seconds(work))
    return [median(each) for each in times]
