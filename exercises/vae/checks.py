import math
from collections.abc import Iterator

import torch
from scenarios import many_calls
from torch import Tensor

from grader.checks import (
    Claim,
    Draw,
    Learner,
    Tier,
    basics,
    check,
    close,
    floats,
    frequency,
    independent,
    probe,
    variance,
)


def draw_codes(draw: Draw) -> tuple[Tensor, Tensor]:
    shape = draw.size(2, 4), draw.size(3, 5)
    return draw.floats(*shape, scale=2), draw.floats(*shape, scale=2)


def draw_many(draw: Draw) -> tuple[Tensor, Tensor]:
    """One row, repeated to keep a counterexample short. No variance is near 1, where mistakes would hide."""
    width = draw.size(2, 3)
    return draw.floats(width, scale=2).repeat(3000, 1), (2 + draw.floats(width)).repeat(3000, 1)


def is_normal(result: Tensor, gradients: dict[str, Tensor], mean: Tensor, log_var: Tensor) -> Iterator[Claim]:
    noise = (result - mean) / (log_var / 2).exp()
    neighbours = {name: noise.unfold(axis, 2, 2).unbind(-1) for axis, name in enumerate(("rows", "columns"))}
    for name, (first, second) in neighbours.items():
        # If the noise is shared, it holds too few draws for the statistics below to mean anything.
        if first.allclose(second, atol=1e-4):
            yield Claim(f"the number of pairs from neighbouring {name} whose noise differs", 0, 1, first.numel())
            return
    yield frequency("the share of draws above μ", noise > 0, 0.5)
    yield variance("the variance of (z − μ) / σ", noise, 1)
    yield frequency("the share of draws more than 2σ from μ", noise.abs() > 2, math.erfc(math.sqrt(2)))
    for name, (first, second) in neighbours.items():
        yield independent(f"the noise's signs in neighbouring {name}", first > 0, second > 0)
    yield close("the gradient of mean", gradients["mean"], torch.ones_like(mean))
    yield close("the gradient of log_var", gradients["log_var"], (result - mean) / 2)


def draws_afresh(result: dict[str, Tensor]) -> Iterator[Claim]:
    z = result["500 results"]
    yield variance("the variance over the calls", z, 1)
    yield independent("the signs in one call and the next", z[::2] > 0, z[1::2] > 0)
    yield frequency("the share of positive draws", z > 0, 0.5)


reparameterize = basics("reparameterize", draw_many, satisfying=is_normal)
kl_to_prior = basics("kl_to_prior", draw_codes)


@check(Tier.T1)
def draws_by_hand(learner: Learner) -> None:
    """A mean of 1 and a log-variance of log 4 give draws around 1, with a deviation of 2."""
    learner.reparameterize(floats(1).repeat(2000, 2), floats(math.log(4)).repeat(2000, 2)).satisfies(is_normal)


@check(Tier.T2)
def any_variance(learner: Learner, draw: Draw) -> None:
    """Each entry has its own variance, tiny or huge."""
    for levels in ([-14, -3], [0, 22]):
        log_var = floats(levels) + draw.floats(2, 2)
        learner.reparameterize(draw.floats(2, 2, scale=5).repeat(1000, 1), log_var.repeat(1000, 1)).satisfies(is_normal)


@check(Tier.T2)
def fresh_noise(learner: Learner) -> None:
    """Each call draws afresh."""
    learner.run(many_calls, floats([[0]]), floats([[0]])).satisfies(draws_afresh)


@check(Tier.T1)
def kl_by_hand(learner: Learner) -> None:
    """A row's divergence is the sum of its entries' shares, and 0 for the prior itself."""
    learner.kl_to_prior(floats([[1, 0], [0, 0]]), floats([[0, math.log(4)], [0, 0]])).matches(
        [1.306853, 0], "½ · (1 + 1 − 1 − 0) + ½ · (0 + 4 − 1 − log 4) = 0.5 + 0.806853."
    )


@check(Tier.T2)
def kl_sizes(learner: Learner, draw: Draw) -> None:
    """Any sizes work, and so do tiny and huge variances."""
    for shape, level in (((1, 4), 0), ((4, 1), -22), ((3, 3), 22)):
        learner.kl_to_prior(draw.floats(*shape, scale=5), level + draw.floats(*shape))


@probe
def repeated_calls(learner: Learner) -> None:
    learner.run(many_calls, floats([[0]]), floats([[0]])).satisfies(draws_afresh)
