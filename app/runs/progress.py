"""Where each learner stands on each exercise, by their runs' own verdicts and what regrades have added."""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import Connection, bindparam, case, insert, select, update

from app.storage.columns import Moment, Serial
from app.storage.tables import progress


@dataclass(frozen=True)
class Progress:
    attempts: int
    solved_at: datetime | None
    """When a run first solved it, and so earned the notes."""
    revoked: bool = False
    """A regrade has left the learner with no solving run. Only app.classes.verdicts can tell."""

    @property
    def solved(self) -> bool:
        return self.solved_at is not None and not self.revoked


@dataclass(frozen=True)
class GradedRun:
    """A run of the tests that got a verdict."""

    learner_id: int
    exercise: str
    run_number: int
    submitted_at: datetime
    solved: bool


_THEIRS = progress.c.learner_id == bindparam("learner")
_LOAD = select(progress.c.exercise, progress.c.attempts, progress.c.solved_at).where(_THEIRS)
_SOLVED, _NUMBER = bindparam("solved", type_=Moment), bindparam("number", type_=Serial)
# A run that was tried again after a grader error can end after later ones.
_IS_LATEST = progress.c.last_run_number < _NUMBER
_COUNT = (
    update(progress)
    .where(_THEIRS, progress.c.exercise == bindparam("slug"))
    .values(
        attempts=progress.c.attempts + 1,
        solved_at=case(
            (progress.c.solved_at.is_(None) | (progress.c.solved_at > _SOLVED), _SOLVED), else_=progress.c.solved_at
        ),
        last_run_number=case((_IS_LATEST, _NUMBER), else_=progress.c.last_run_number),
        last_run_at=case((_IS_LATEST, bindparam("at", type_=Moment)), else_=progress.c.last_run_at),
    )
)


def load(connection: Connection, learner_id: int | None) -> dict[str, Progress]:
    """By slug. An exercise that the learner has not attempted is absent."""
    rows = connection.execute(_LOAD, {"learner": learner_id})
    return {row.exercise: Progress(row.attempts, row.solved_at) for row in rows}


def record(connection: Connection, run: GradedRun) -> None:
    solved_at = run.submitted_at if run.solved else None
    latest = {"last_run_number": run.run_number, "last_run_at": run.submitted_at}
    existing = {"learner": run.learner_id, "slug": run.exercise, "solved": solved_at}
    this_run = {"number": run.run_number, "at": run.submitted_at}
    if not connection.execute(_COUNT, existing | this_run).rowcount:
        first = {"learner_id": run.learner_id, "exercise": run.exercise, "solved_at": solved_at}
        connection.execute(insert(progress), first | latest | {"attempts": 1})
