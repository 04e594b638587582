"""Sorts one function's failures by cause, and finds the smallest case of each."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass, field

from grader.checks.compare import compare
from grader.checks.fault import Aspect
from grader.checks.plan import PlannedCase
from grader.explain.diagnosis import Group, diagnose
from grader.explain.failure import Failure, Response, Verdict, smallest
from grader.explain.mistake_index import MistakeIndex
from grader.explain.mistakes import Variant
from grader.explain.observation import headline
from grader.report import Mistake

_WRONG_VALUE = (Aspect.VALUE, Aspect.CLAIM)


@dataclass
class Cause:
    smallest: Failure
    checks: list[str]
    """The checks that fail because of it."""
    mistake: Mistake | None = None
    together_with: list[Mistake] = field(default_factory=list)
    """The other mistakes in the same proof."""


class Inquiry:
    """Finds out why one function failed.

    The caller runs `questions` on the learner's code, each in a new module, and hands the responses to `causes`.
    """

    def __init__(self, verdicts: list[Verdict], index: MistakeIndex) -> None:
        self._known = index.functions[verdicts[0].planned.function]
        self._responses = [each for verdict in verdicts for each in verdict.responses]
        self._failed = {each.planned.check.id: smallest(each.failures) for each in verdicts if each.failures}
        self._probes = self._known.probes
        self._probed: list[Response] = []
        self._passing_alone: list[PlannedCase] = []
        """The cases that failed in the run, but pass when no other call comes before them."""
        # Each check's failure is tried again, to see whether it needs the calls that came before it.
        self.questions = [*self._probes, *(each.case for each in self._failed.values())]

    async def causes(self, responses: list[Response]) -> list[Cause]:
        """The most basic first. Without a response to every question, only the checks' own failures are used."""
        causes: list[Cause] = []
        if len(responses) == len(self.questions):
            self._probed = responses[: len(self._probes)]
            self._passing_alone = [each.case for each in responses[len(self._probes) :] if self._needs_state(each)]
            learner = [each.reaction for each in self._probed]
            group = await diagnose(learner, self._known, self._proves)
            causes = self._named(self._without_hidden(group))

        named = {check for cause in causes for check in cause.checks}
        causes += self._unnamed({check: each for check, each in self._failed.items() if check not in named})
        # The more checks a cause holds back, the more basic it is, whether or not it has a name.
        return sorted(causes, key=lambda cause: -len(cause.checks))

    def cases_before(self, failure: Failure) -> list[PlannedCase]:
        """The cases to run first, where the failure does not show without them."""
        cases = [each.case for each in self._responses]
        return cases[: cases.index(failure.case)] if failure.case in self._passing_alone else []

    def _needs_state(self, retry: Response) -> bool:
        """Whether a failed case passes in a new module. A statistic near its bound can do that by mere chance."""
        first = next(each for each in self._responses if each.case is retry.case)
        return not retry.failure and not first.reaction.is_like(retry.reaction)

    def _unnamed(self, failed: dict[str, Failure]) -> Iterator[Cause]:
        """One cause for each kind of failure. Its example is a probe of that kind, if one fails."""
        probes = [each.failure for each in self._probed if each.failure]
        for checks in _by_kind(failed):
            example = smallest(failed[check] for check in checks)
            alike = [each for each in probes if _kind(each) == _kind(example)]
            if example.case not in self._passing_alone:
                yield Cause(smallest([*alike, example]), checks)
                continue
            # State that carries over can show as any kind of fault. A probe shows it without all the earlier calls.
            other_kinds = {_kind(each) for check, each in failed.items() if check not in checks}
            yield Cause(smallest([each for each in probes if _kind(each) not in other_kinds] or [example]), checks)

    def _proves(self, group: Group) -> bool:
        """Whether the reference with these mistakes reacts as the learner's code does, to all that is known of it."""
        if (program := self._known.program(*group)) is None:
            return False
        # What code does with invalid input that it fails to refuse depends on its style, so only probes test that.
        valid = [each for each in self._responses if not each.case.expected[-1].error]
        # An exception or a NaN has many causes, so code that never gives anything else proves no mistake.
        if all(each.reaction.blind or each.case.expected[-1].error for each in (*self._probed, *valid)):
            return False
        # A single mistake has matched every probe already. A group has not, and a failed probe rules it out soonest.
        probed = sorted(self._probed, key=lambda each: not each.failure) if len(group) > 1 else []
        ours = itertools.chain(
            (program.reaction(each.case) for each in probed),
            program.reactions([each.case for each in valid], (each.reaction for each in valid)),
        )
        shown = len(group) == 1 and bool(self._shown_by(group[0]))
        for reaction, learner in zip(ours, (*probed, *valid), strict=True):
            if not reaction.is_like(learner.reaction):
                return False
            shown |= reaction.wrong
        return shown

    def _without_hidden(self, group: Group) -> Group:
        """A mistake is not proved if the others hide it, as when it lies in code that they keep from running."""
        if len(group) < 2:
            return group
        is_random = any(each.test for probe in self._probes for each in probe.expected)
        for rest in itertools.combinations(group, len(group) - 1):
            # By chance, a group of random mistakes can match the learner's code where an equal smaller one did not.
            if is_random and self._react_alike(group, rest):
                return self._without_hidden(rest)
            if len(rest) > 1 and self._proves(rest):
                return rest
        return group

    def _react_alike(self, group: Group, other: Group) -> bool:
        one, two = self._known.program(*group), self._known.program(*other)
        return bool(one and two and all(one.reaction(each).is_like(two.reaction(each)) for each in self._probes))

    def _named(self, group: Group) -> list[Cause]:
        """One cause for each mistake. Its best example is a probe that fails for that mistake and for no other."""
        shows = {variant: self._shown_by(variant) for variant in group}
        causes = []
        for variant in sorted(group, key=lambda variant: -len(shows[variant])):
            shown = [
                (at, each.failure) for at, each in enumerate(self._probed) if each.failure and at in shows[variant]
            ]
            alone = [each for at, each in shown if sum(at in others for others in shows.values()) == 1]
            checks = {check: each for check, each in self._failed.items() if self._accounts_for(variant, group, each)}
            examples = alone or [each for _, each in shown] or checks.values() or self._failed.values()
            others = [each.mistake for each in group if each is not variant]
            causes.append(Cause(smallest(examples), list(checks), variant.mistake, others))
        return causes

    def _shown_by(self, variant: Variant) -> set[int]:
        """The probes that fail for this mistake on its own."""
        return {at for at in range(len(self._probes)) if self._known.reaction(variant, at).wrong}

    def _accounts_for(self, variant: Variant, group: Group, failure: Failure) -> bool:
        if failure.case in self._passing_alone or (len(group) == 1 and not failure.expected.error):
            return True
        program = self._known.program(variant)
        return program is not None and bool(compare(failure.case, next(program.answers([failure.case]))))


def _by_kind(failed: dict[str, Failure]) -> list[list[str]]:
    """The checks' ids, grouped by their kind of failure."""
    groups: dict[tuple[str, object], list[str]] = {}
    for check, failure in failed.items():
        groups.setdefault(_kind(failure), []).append(check)
    # What makes a value wrong makes gradients wrong too, even where the value happens to be right.
    values = [key for key, group in groups.items() if failed[group[0]].fault.aspect in _WRONG_VALUE]
    for key, group in list(groups.items()):
        fault = failed[group[0]].fault
        if values and fault.aspect is Aspect.GRADIENT and not fault.raised:
            groups[values[0]] += groups.pop(key)
    return list(groups.values())


def _kind(failure: Failure) -> tuple[str, object]:
    """One exception from one line is one cause, whether or not the input was valid."""
    raised = failure.fault.raised
    if failure.fault.aspect in _WRONG_VALUE:
        return "value", None
    return (raised.types[0], tuple(raised.frames[-1:])) if raised else (headline(failure), None)
