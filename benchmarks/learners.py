"""Keeps a site saturated, with learners who each send a run as soon as their last has ended."""

import contextlib
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from statistics import median

import httpx

from benchmarks.timing import seconds
from tests.nodes import Node

LEARNERS = 16
SETTLING_SECONDS, MEASURED_SECONDS = 2, 12


@dataclass(frozen=True)
class Crowd:
    runs_a_second: float
    median_wait: float
    judge_seconds: float
    """Of processor time in the judges' own processes, for each run."""


@contextlib.contextmanager
def busy_learners(site: Node, run: Callable[[httpx.Client], object]) -> Iterator[Crowd]:
    """Measures, and then keeps the learners going until the `with` ends. The site must trust 127.0.0.1 as a proxy."""

    def learn(number: int) -> None:
        with site.client(headers=address(number)) as client:
            while not done.is_set():
                waits.append(seconds(partial(run, client)))

    done, waits = threading.Event(), list[float]()
    with ThreadPoolExecutor(LEARNERS) as threads:
        learners = [threads.submit(learn, number) for number in range(LEARNERS)]
        try:
            time.sleep(SETTLING_SECONDS)
            first, before = len(waits), _judges_seconds(site)
            period = seconds(partial(time.sleep, MEASURED_SECONDS))
            measured, used = waits[first:], _judges_seconds(site) - before
            yield Crowd(len(measured) / period, median(measured), used / len(measured))
        finally:
            done.set()
    for each in learners:
        each.result()


def _judges_seconds(site: Node) -> float:
    return sum(sum(each.cpu_times()[:2]) for each in site.children("grader.judge"))


def address(number: int) -> dict[str, str]:
    """Headers that give a learner an IP address of their own, as at home. Learners at one address share its places."""
    return {"x-forwarded-for": f"192.0.2.{number + 1}"}
