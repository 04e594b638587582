"""Grades files with the site's judge, several at once, and prints their reports in order."""

import asyncio
from collections.abc import AsyncIterator
from dataclasses import dataclass
from pathlib import Path

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, SpinnerColumn, TimeElapsedColumn

from app.cli import solutions
from app.cli.output import Terminal
from app.errors import RefusedError, TooLargeError
from app.notebooks import solution_in
from app.runs.run import Run, RunView
from app.settings import Settings
from grader.catalog import Exercise
from grader.client import Grader
from grader.job import Job
from grader.locate.later import search_job, with_lines
from grader.report import CodeError, Report

POLL_SECONDS = 0.025


@dataclass(frozen=True)
class Checker:
    settings: Settings
    exercise: Exercise
    seed: int | None
    as_json: bool
    locate: bool = False

    async def check(self, files: list[Path], *, watch: bool) -> int:
        """Gives the exit code. With `watch`, it goes on until it is interrupted, unless this host cannot grade."""
        async with Grader(self.settings.limits, self.settings.exercises_dir, warm=[self.exercise.slug]) as grader:
            if not watch:
                return await self._grade_all(grader, files)
            async for saved in _saves(files):
                await self._grade_all(grader, saved)
                if grader.refusal:
                    break
                Terminal(stderr=True).print("Waiting for the next save. Ctrl+C stops.\n", style="dim", highlight=False)
        return solutions.NOT_GRADED

    async def _grade_all(self, grader: Grader, files: list[Path]) -> int:
        """A file that cannot be read does not keep the others from being graded."""
        console = Terminal(soft_wrap=True, highlight=False)
        grading = [asyncio.create_task(self._grade(grader, path)) for path in files]
        worst = solutions.SOLVED
        with _progress(console, shown=console.is_terminal and not self.as_json) as progress:
            for path, task in progress.track(list(zip(files, grading, strict=True))):
                code, report = await task
                run = RunView.of(Run(self.exercise.slug, self.exercise.version, code).ended(report), served=False)
                worst = max(worst, solutions.print_report(console, path, run, as_json=self.as_json))
        return worst

    async def _grade(self, grader: Grader, path: Path) -> tuple[str, Report]:
        try:
            code = self._read(path)
        except solutions.NotTextError as error:
            return "", Report(error=CodeError(message=str(error), line=error.line))
        except RefusedError as error:
            return "", Report(grader_error=str(error))
        job = Job(exercise=self.exercise.slug, code=code, seed=self.seed)
        report = await grader.grade(job)
        if self.locate and (search := search_job(job, report, background=False)):
            report = with_lines(report, await grader.grade(search))
        return code, report

    def _read(self, path: Path) -> str:
        code, code_kib = solutions.read(path), self.settings.code_kib
        if isinstance(code, list):
            code = solution_in(code, [each.name for each in self.exercise.functions], code_kib)
        if len(code.encode()) > code_kib * 1024:
            raise TooLargeError(f"The file is too large: the limit for code is {code_kib} KiB.")
        return code


async def _saves(files: list[Path]) -> AsyncIterator[list[Path]]:
    """All the files, and from then on those that have changed.

    It polls, since a folder that is shared with a container or over a network may send no events. watchfiles
    can poll too, but then misses a second save within the same second.
    """
    graded = latest = [_version(path) for path in files]
    yield files
    while True:
        await asyncio.sleep(POLL_SECONDS)
        previous, latest = latest, [_version(path) for path in files]
        # An editor may empty or remove a file in the course of saving it, so a change counts once two polls agree.
        if latest == previous != graded:
            yield [path for path, old, new in zip(files, graded, latest, strict=True) if old != new]
            graded = latest


def _version(path: Path) -> tuple[int, ...]:
    try:
        status = path.stat()
    except OSError:
        return ()
    return status.st_ino, status.st_mtime_ns, status.st_size


def _progress(console: Console, *, shown: bool) -> Progress:
    columns = (SpinnerColumn(), "Grading", BarColumn(), MofNCompleteColumn(), TimeElapsedColumn())
    return Progress(*columns, console=console, transient=True, disable=not shown)
