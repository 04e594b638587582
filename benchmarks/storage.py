"""What a run takes on disk, with its indexes. A third of the runs are right, and the rest have a known mistake."""

import asyncio
import itertools
import random
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from app.accounts.learners import Learner
from app.runs import backlog
from app.runs.run import Run
from app.settings import Settings
from app.storage.database import FILE_NAME, open_database
from benchmarks.solutions import wrong_solutions
from benchmarks.timing import BPR, EXERCISES, Row, scratch, varied
from grader.catalog import Exercise
from grader.client import Grader
from grader.job import Job
from grader.limits import Limits
from grader.report import Report

RUNS = 1500
LEARNERS = 50

Graded = tuple[Job, Report]


def measure() -> Iterator[Row]:
    for what, exercises, rounds in [("BPR", [BPR], 40), ("any exercise", list(EXERCISES.values()), 1)]:
        graded = asyncio.run(_grade([job for each in exercises for job in _samples(each, rounds)]))
        text = sum(len(f"{job.code}{report.model_dump_json()}".encode()) for job, report in graded) / len(graded)
        with scratch() as folder:
            stored = _store(folder, graded)
        yield Row(f"Stored for each run of {what}", stored / 1000, "KB", "its code and report as text", text / 1000)


def _samples(exercise: Exercise, rounds: int) -> Iterator[Job]:
    wrong = list(wrong_solutions(exercise).values()) or [exercise.starter]
    for code in [exercise.reference] * rounds + random.Random(0).choices(wrong, k=2 * rounds):
        yield Job(exercise=exercise.slug, code=code)


async def _grade(jobs: list[Job]) -> list[Graded]:
    async with Grader(Limits(), warm=[]) as grader:
        await grader.wait_until_ready()
        return [(job, await grader.grade(job)) for job in jobs]


def _store(folder: Path, graded: list[Graded]) -> float:
    """Gives the bytes by which the database grows for each run."""
    settings = Settings(data_dir=folder)
    open_database(settings).close()
    empty = (folder / FILE_NAME).stat().st_size
    with closing(open_database(settings)) as database, database.writing() as connection:
        for number, (job, report) in zip(range(RUNS), itertools.cycle(graded)):
            run = Run(job.exercise, report.version, varied(job.code))
            _, [ticket] = backlog.accept(connection, settings, run, Learner(str(number % LEARNERS), None), "lab")
            backlog.finish(connection, settings, ticket.number, report)
    return ((folder / FILE_NAME).stat().st_size - empty) / RUNS
