"""Which exercise a learner does next. "Continue" and "Next exercise" both ask here, so they agree."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Literal

from app.clock import now
from grader.catalog import Exercise

State = Literal["new", "begun", "solved"]


@dataclass(frozen=True)
class Standing:
    """Where one learner stands. The mappings are by slug."""

    path: list[Exercise]
    """The exercises that they can open, track by track."""
    solved: Mapping[str, datetime]
    touched: Mapping[str, datetime]
    """When they last saved a draft or ran the tests."""
    owed: Mapping[str, datetime | None]
    """Their classes' assignments that are still to do, each with its deadline."""

    @property
    def is_newcomer(self) -> bool:
        return not (self.touched or self.owed)

    def state(self, exercise: Exercise) -> State:
        if exercise.slug in self.solved:
            return "solved"
        return "begun" if exercise.slug in self.touched else "new"

    def suggestion(self) -> Exercise | None:
        """A class's work comes first, by deadline. Then comes what was begun last, and then the path's next step."""
        owed = [each for each in self.path if each.slug in self.owed]
        if deadlines := {due: each for each in reversed(owed) if (due := self.owed[each.slug])}:
            return deadlines[min(deadlines)]
        choices = owed or [each for each in self._onward() if each.slug not in self.solved]
        if begun := [each for each in choices if each.slug in self.touched]:
            return max(begun, key=lambda each: self.touched[each.slug])
        return next(iter(choices), None)

    def after(self, exercise: Exercise) -> Exercise | None:
        """What the suggestion will be once this exercise is solved."""
        this = {exercise.slug: now()}
        owed = {slug: due for slug, due in self.owed.items() if slug != exercise.slug}
        return replace(self, solved=this | {**self.solved}, touched=this | {**self.touched}, owed=owed).suggestion()

    def _onward(self) -> list[Exercise]:
        """From the latest solved exercise to the end of its track, then that track's skipped steps, then the rest."""
        solved = [each for each in self.path if each.slug in self.solved]
        if not solved:
            return self.path
        latest = max(solved, key=lambda each: self.solved[each.slug])
        step = self.path.index(latest)
        return sorted(self.path[step:] + self.path[:step], key=lambda each: each.track != latest.track)
