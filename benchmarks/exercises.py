"""Each exercise passing and failing, and a learner's history, through HTTP."""

import itertools
import os
import random
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

import httpx

from benchmarks.learners import LEARNERS, busy_learners
from benchmarks.rivals import pytest_runs_a_second
from benchmarks.solutions import wrong_solutions
from benchmarks.timing import BPR, EXERCISES, Row, idle_site, medians, memory_mib, submit, until_idle
from grader.catalog import Exercise
from tests.nodes import Node


def measure() -> Iterator[Row]:
    with idle_site(trusted_proxies="127.0.0.1") as site, site.client() as client:
        bpr = partial(submit, client, BPR.reference)
        passing, failing = [], []
        for slug, exercise in EXERCISES.items():
            client.get(f"/exercises/{slug}").raise_for_status()
            until_idle(site)
            right = partial(submit, client, exercise.reference, slug)
            baseline, passed, failed = medians(bpr, right, _each_mistake(client, exercise), rounds=7, pause=0.1)
            passing += [Row(f"`{slug}`, passing", passed, "s", "`bpr`", baseline)] * (exercise is not BPR)
            failing.append(Row(f"`{slug}`, failing and diagnosed", failed, "s", "passing", passed))
        yield from (*_middle_and_worst(passing), *_middle_and_worst(failing))

        if os.geteuid() == 0:
            yield Row("Idle memory (PSS), once every exercise has been used", memory_mib(until_idle(site)), "MiB")

        yield from _mixed_crowd(site)

        with site.client() as other:
            for number in range(1100):
                submit(client if number % 11 else other, "def broken(:", "bpr", solved=False)
            histories = (partial(each.get, "/api/exercises/bpr/runs") for each in (other, client))
            short, long = medians(*histories, rounds=30, pause=0.01)
        yield Row("A history of over 1,000 runs", long, "s", "100 runs", short)


def _mixed_crowd(site: Node) -> Iterator[Row]:
    def run(client: httpx.Client) -> None:
        slug = rng.choice(list(EXERCISES))
        right = rng.random() < 1 / 3
        submit(client, EXERCISES[slug].reference if right else rng.choice(wrong[slug]), slug, solved=right)

    rng, wrong = random.Random(0), {slug: list(wrong_solutions(each).values()) for slug, each in EXERCISES.items()}
    with busy_learners(site, run) as crowd:
        what = f"Runs a second, with {LEARNERS} learners on all exercises, two in three wrong"
    yield Row(what, crowd.runs_a_second, "", "fresh pytest on BPR", pytest_runs_a_second())
    yield Row("The judge's one thread, for each of those runs", crowd.judge_seconds)


def _middle_and_worst(rows: list[Row]) -> Iterator[Row]:
    ordered = sorted(rows, key=lambda row: row.value / (row.baseline or 1))
    for place, at in {
        "The median exercise": len(rows) // 2,
        "Third worst": -3,
        "Second worst": -2,
        "Worst": -1,
    }.items():
        yield replace(ordered[at], what=f"{place}: {ordered[at].what}")


def _each_mistake(client: httpx.Client, exercise: Exercise) -> Callable[[], object]:
    # In the order of their sizes, which has nothing to do with their kinds.
    mistakes = itertools.cycle(sorted(wrong_solutions(exercise).values(), key=lambda code: len(code) % 7))
    return lambda: submit(client, next(mistakes), exercise.slug, solved=False)
