"""The headline: a right BPR solution through HTTP, beside other ways to run the same checks."""

import gc
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import torch

from benchmarks.rivals import pytest_runs_a_second, under_otter, under_pytest
from benchmarks.timing import BPR, CORES, Row, idle_site, medians, seconds, submit, varied
from benchmarks.unsandboxed import solves
from grader.sandbox.module import execute
from tests.nodes import Node


def measure() -> Iterator[Row]:
    torch.set_num_threads(1)
    _warm()
    gc.freeze()
    with idle_site() as site, site.client() as client:
        ours, warm = medians(partial(submit, client, BPR.reference), _warm, rounds=60)
        pytest, otter = medians(partial(under_pytest, BPR.reference), partial(under_otter, BPR.reference), rounds=5)
        for against, baseline in {"fresh pytest": pytest, "otter-grader": otter, "warm, no sandbox": warm}.items():
            yield Row("A right BPR solution's verdict", ours, "s", against, baseline)

        with ThreadPoolExecutor(CORES) as threads:
            ours = seconds(lambda: list(threads.map(_submit_many, [site] * CORES, [100] * CORES)))
        yield Row("Runs a second, one learner a core", 100 * CORES / ours, "", "fresh pytest", pytest_runs_a_second())


def _warm() -> None:
    if not solves(execute(compile(varied(BPR.reference), "solution.py", "exec"))):
        raise RuntimeError("The warm process did not accept a right solution.")


def _submit_many(site: Node, count: int) -> None:
    with site.client() as client:
        for _ in range(count):
            submit(client, BPR.reference)
