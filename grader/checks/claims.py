"""What a predicate can claim of a random result. A counterexample carries the source of those that it uses."""

import math
from collections.abc import Iterable
from typing import NamedTuple

import torch
from torch import Tensor

SURPRISE = math.log(2e12)
"""Each bound below leaves a chance of exp(−SURPRISE) on either side, so right code fails it once in 10¹² tries."""


class Claim(NamedTuple):
    label: str
    value: float
    low: float
    high: float
    noise: float = 0.0
    """How far `value` can stray by chance from its own average. It is used only to recognize mistakes."""

    @property
    def holds(self) -> bool:
        return self.low <= self.value <= self.high


def frequency(label: str, hits: Tensor, p: float, surprise: float = SURPRISE) -> Claim:
    """By Bernstein's inequality, which holds for rare events too."""
    n = max(1, hits.numel())
    share = int(hits.count_nonzero()) / n
    slack, noise = (
        (surprise / 3 + math.sqrt(surprise**2 / 9 + 2 * surprise * n * q * (1 - q))) / n for q in (p, share)
    )
    if not 0 < p < 1:
        return Claim(label, share, p, p, noise)
    return Claim(label, share, max(0, p - slack), min(1, p + slack), noise)


def frequencies(label: str, draws: Tensor, probabilities: Tensor | list[float]) -> list[Claim]:
    chances = torch.as_tensor(probabilities, dtype=torch.float64).clamp(0, 1).tolist()
    surprise = SURPRISE + math.log(len(chances))
    claims = [
        frequency(f"the share of {id_}s among {label}", draws == id_, p, surprise) for id_, p in enumerate(chances)
    ]
    return [frequency(f"the share of {label} out of range", (draws < 0) | (draws >= len(chances)), 0), *claims]


def mean(label: str, samples: Tensor, expected: float, std: float) -> Claim:
    """By Hoeffding's inequality."""
    slack = std * math.sqrt(2 * SURPRISE / samples.numel())
    return Claim(label, float(samples.double().mean()), expected - slack, expected + slack)


def variance(label: str, samples: Tensor, expected: float) -> Claim:
    """By Laurent and Massart's bounds on the chi-squared distribution."""
    share = SURPRISE / (samples.numel() - 1)
    low, high = max(0, 1 - 2 * math.sqrt(share)), 1 + 2 * math.sqrt(share) + 2 * share
    return Claim(label, float(samples.double().var()), expected * low, expected * high)


def independent(label: str, first: Tensor, second: Tensor) -> Claim:
    """Where the first is true, the second is true about as often as it is anywhere."""
    share = float(second.double().mean())
    among = frequency(label, second[first], share) if first.any() else Claim(label, share, share, share)
    return Claim(f"the dependence between {label}", among.value - share, among.low - share, among.high - share)


def close(label: str, actual: Tensor, expected: Tensor | float, tolerance: float = 1e-4) -> Claim:
    wanted = torch.as_tensor(expected, dtype=torch.float64)
    errors = (actual.double() - wanted).abs()
    worst, largest = (float(each.max()) if each.numel() else 0.0 for each in (errors, wanted.abs()))
    return Claim(f"the largest error in {label}", worst, 0, tolerance * (1 + largest) if largest < math.inf else 0)


def all_claims(made: Iterable[Claim | list[Claim]]) -> list[Claim]:
    """A predicate yields claims, and lists of them."""
    return [claim for each in made for claim in (each if isinstance(each, list) else [each])]
