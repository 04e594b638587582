"""A site with ten times as many exercises, beside one with the built-in ones alone."""

import os
import shutil
from collections.abc import Iterator
from functools import partial

from benchmarks.timing import BPR, EXERCISES, Row, idle_site, medians, memory_mib, scratch, submit, until_idle

COPIES = 9


def measure() -> Iterator[Row]:
    with scratch() as folder:
        for slug, exercise in EXERCISES.items():
            for number in range(COPIES):
                shutil.copytree(exercise.folder, folder / f"{slug}-{number}")
        with (
            idle_site() as few,
            idle_site(exercises_dir=folder) as many,
            few.client() as among_few,
            many.client() as among_many,
        ):
            count, clients = len(many.client().get("/api/exercises").json()), (among_few, among_many)
            for what, works in {
                "a right BPR solution's verdict": [partial(submit, each, BPR.reference) for each in clients],
                "the front page": [partial(each.get, "/") for each in clients],
                "the workspace page": [partial(each.get, "/exercises/bpr") for each in clients],
            }.items():
                baseline, value = medians(*works, rounds=21, pause=0.1)
                yield Row(f"With {count} exercises: {what}", value, "s", f"with {len(EXERCISES)}", baseline)
            if os.geteuid() == 0:
                value, baseline = (memory_mib(until_idle(each)) for each in (many, few))
                yield Row(f"With {count} exercises: idle memory", value, "MiB", f"with {len(EXERCISES)}", baseline)
