"""How a program reacts to one case, in a form in which two programs can be compared.

A reaction lists what was wrong with the answers, and with which numbers. Two programs that have the same mistake react
alike, however differently they are written.
"""

import math
import re
import statistics

import msgspec
import numpy as np

from grader.checks.claims import Claim
from grader.checks.expected import Target
from grader.checks.fault import Aspect, Fault, Symptom
from grader.checks.plan import PlannedCase
from grader.sandbox import wire

# Two wrong answers are the same if they differ by this share of their distance from the right one.
_SAME = 1e-4
# Two statistics may differ by this share of their distance from the claim's range, on top of their random noise.
_SAME_STATISTIC = 0.05
_FLOAT32_NOISE = 1e-5
_EVERYTHING = "everything"


class Trait(msgspec.Struct, frozen=True, array_like=True):
    """One fault, or one claim of a predicate."""

    kind: str
    """All that must be equal in two programs: where the fault is, its symptom, and any values that are not floats."""
    numbers: list[float] = []
    radius: float = 0.0
    """How far another program's numbers may lie from these, and still count as the same."""
    rounded: bool = False
    """The numbers are right but for float32's rounding. That varies with the order of the work, so any two match."""
    holds: bool | None = None
    """None unless it is a claim."""

    def is_like(self, other: "Trait") -> bool:
        if self.kind != other.kind or len(self.numbers) != len(other.numbers):
            return False
        return (self.rounded and other.rounded) or math.dist(self.numbers, other.numbers) <= self.radius


class Reaction(msgspec.Struct, frozen=True, array_like=True):
    wrong: bool = False
    blind: bool = False
    """It is an exception or a NaN, which shows nothing of what the program computes."""
    traits: list[Trait] = []
    spoiled: frozenset[str] = frozenset()
    """The parts of the answers that are wrong, such as one step's value, or an input that was changed."""

    def is_like(self, learner: "Reaction") -> bool:
        return len(self.traits) == len(learner.traits) and all(map(Trait.is_like, self.traits, learner.traits))

    def could_be_part_of(self, learner: "Reaction") -> bool:
        """Whether the learner's code spoils all that this program does, as it would with one more mistake on top."""
        return learner.wrong and (_EVERYTHING in learner.spoiled or self.spoiled <= learner.spoiled)


RIGHT = Reaction()


def react(case: PlannedCase, faults: list[Fault], claims: list[Claim]) -> Reaction:
    traits = [_of_fault(each, case) for each in faults if each.aspect is not Aspect.CLAIM]
    if not any(each.aspect is Aspect.FORM for each in faults):
        traits += map(_of_claim, claims)
    if not traits:
        return RIGHT
    blind = any(
        each.aspect is not Aspect.GRADIENT and each.symptom in (Symptom.RAISED, Symptom.NOT_FINITE) for each in faults
    )
    return Reaction(bool(faults), blind, traits, _spoiled_by(faults))


def typical(runs: list[Reaction]) -> Reaction:
    """Sums up several runs of a random program on one case. If they differ in more than numbers, the first stands."""
    outlines = {tuple((trait.kind, len(trait.numbers)) for trait in run.traits) for run in runs}
    if len(outlines) > 1:
        return runs[0]
    traits = [_average(each) for each in zip(*(run.traits for run in runs), strict=True)]
    return Reaction(any(not each.holds for each in traits), runs[0].blind, traits, runs[0].spoiled)


def _average(runs: tuple[Trait, ...]) -> Trait:
    """A statistic that varies much between one program's own runs says nothing, so it is made to match any."""
    first = runs[0]
    if first.holds is None or not first.numbers:
        return first
    values = [each.numbers[0] for each in runs]
    spread, mean = max(values) - min(values), [statistics.fmean(values)]
    if spread > first.radius:
        return Trait(first.kind, mean, math.inf, holds=True)
    return Trait(first.kind, mean, first.radius + 3 * spread, holds=any(each.holds for each in runs))


def _spoiled_by(faults: list[Fault]) -> frozenset[str]:
    # After an exception or a result of the wrong form, the rest of the answer cannot be judged.
    if any(each.aspect is Aspect.FORM for each in faults):
        return frozenset({_EVERYTHING})
    # Gradients are left out, since one mistake often cuts the graph that another has spoiled.
    return frozenset(
        f"{each.step} {each.aspect.name} {each.name}" for each in faults if each.aspect is not Aspect.GRADIENT
    )


def _of_claim(claim: Claim) -> Trait:
    beyond = max(claim.low - claim.value, claim.value - claim.high, 0)
    radius = max((claim.high - claim.low) / 2, claim.noise) + _SAME_STATISTIC * beyond
    return Trait(claim.label, [claim.value] if math.isfinite(claim.value) else [], radius, holds=claim.holds)


def _of_fault(fault: Fault, case: PlannedCase) -> Trait:
    symptom = Symptom.NUMBERS if fault.symptom is Symptom.NEAR else fault.symptom
    kind = f"{fault.step} {fault.aspect.name} {fault.name} {symptom.name} {fault.detail}"
    if symptom in (Symptom.NOT_REFUSED, Symptom.NOT_FINITE) or case.expected[fault.step].only_form:
        return Trait(kind)
    if isinstance(fault.actual, wire.Raised):
        # torch raises RuntimeError for nearly everything, so there the first words tell which error it is.
        error, words = fault.actual.types[0], re.findall(r"[A-Za-z]+", fault.actual.text)[:3]
        return Trait(f"{kind} {error} {words if error == 'RuntimeError' else ''}")
    found: list[float] = []
    kind += _flatten(fault.actual, found)
    if not math.isfinite(size := math.hypot(*found)):
        return Trait(kind)
    if symptom is not Symptom.NUMBERS or not isinstance(target := fault.target, Target):
        return Trait(kind, found, _FLOAT32_NOISE * (1 + size))
    distance = math.dist(found, np.where(np.isfinite(target.values), target.values, 0.0).ravel().tolist())
    radius = max(_SAME * distance, target.tolerance * math.sqrt(len(found))) if target.tolerance else 0.0
    rounded = target.dtype == "float64" and distance < _FLOAT32_NOISE * (1 + size) and size < 1e38
    # A gradient may be summed from float32's parts in float64, so only a value must be one that float32 holds.
    in_float32 = rounded and (fault.aspect is Aspect.GRADIENT or np.array(found, np.float32).tolist() == found)
    return Trait(kind, found, radius, in_float32)


def _flatten(value: wire.Value, numbers: list[float]) -> str:
    """Adds its floats and tensors' entries to `numbers`, and gives all the rest as text."""
    if isinstance(value, wire.Array):
        numbers += value.numpy().astype(float).ravel().tolist()
    elif isinstance(value, float):
        numbers.append(value)
    elif isinstance(value, wire.Entries):
        return f"{{{','.join(f'{key!r}:{_flatten(each, numbers)}' for key, each in sorted(value.pairs, key=repr))}}}"
    elif isinstance(value, wire.Items):
        return f"[{','.join(_flatten(each, numbers) for each in value.items)}]"
    else:
        return repr(value)
    return ""
