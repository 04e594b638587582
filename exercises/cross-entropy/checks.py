from collections.abc import Iterator

import torch
from torch import Tensor

from grader.checks import Claim, Draw, Learner, Tier, basics, check, floats, ids, probe


def draw_logits(draw: Draw) -> tuple[Tensor]:
    return (draw.floats(draw.size(2, 3), draw.size(3, 6), scale=3),)


def draw_batch(draw: Draw) -> tuple[Tensor, Tensor, float]:
    rows, classes = draw.size(2, 4), draw.size(3, 7)
    return draw.floats(rows, classes, scale=3), draw.ids(classes, rows), draw.number(0.2, 0.4)


def draw_extremes(draw: Draw) -> tuple[Tensor, Tensor]:
    """Rows of close logits, and rows that span the range. They are kept apart, as large results widen the tolerance."""
    small = (draw.floats(3, 4, scale=3) * 8).round() / 8
    return small + floats([[9990], [0], [-9990]]), small + floats([9990, 0, -9990, -5000])


def stays_finite(result: Tensor, gradients: dict[str, Tensor]) -> Iterator[Claim]:
    yield Claim("the count of values that are NaN or infinite", int((~result.isfinite()).sum()), 0, 0)
    yield Claim("the count of such gradients", int((~gradients["logits"].isfinite()).sum()), 0, 0)


log_softmax = basics("log_softmax", draw_logits)
cross_entropy = basics("cross_entropy", draw_batch)


@check(Tier.T1)
def log_softmax_by_hand(learner: Learner) -> None:
    """Each logit loses the log of its row's sum of exponentials."""
    learner.log_softmax(floats([[2, 1, 0]])).matches(
        [[-0.407606, -1.407606, -2.407606]], "log(e² + e¹ + e⁰) = 2.407606 is taken from 2, 1 and 0."
    )
    learner.log_softmax(floats([[0, 0]])).matches([[-0.693147, -0.693147]], "Each class has ½, and log ½ = −0.693147.")


@check(Tier.T2)
def any_leading_axes(learner: Learner, draw: Draw) -> None:
    """The classes are on the last axis, however many axes come before it."""
    for shape in ((5,), (2, 3, 4), (3, 3, 3), (2, 1, 3, 2), (1, 4), (3, 1)):
        learner.log_softmax(draw.floats(*shape, scale=3))


@check(Tier.T2)
def log_softmax_extremes(learner: Learner, draw: Draw) -> None:
    """Logits up to ±10,000 work, each row at its own level."""
    for logits in draw_extremes(draw):
        learner.log_softmax(logits)
        learner.log_softmax(logits[None])
        learner.log_softmax(logits.float()).satisfies(stays_finite)


@check(Tier.T1)
def hard_targets(learner: Learner) -> None:
    """Without smoothing, the loss is the mean of −log p of the right classes."""
    learner.cross_entropy(floats([[2, 1, 0], [2, 1, 0]]), ids([0, 1])).matches(
        0.907606, "(0.407606 + 1.407606) / 2 = 0.907606."
    )


@check(Tier.T1)
def smoothed_targets(learner: Learner) -> None:
    """Smoothing is shared among all the classes, the right one too."""
    learner.cross_entropy(floats([[2, 1, 0]]), ids([0]), 0.3).matches(
        0.707606, "q = (0.8, 0.1, 0.1), and 0.8 · 0.407606 + 0.1 · 1.407606 + 0.1 · 2.407606 = 0.707606."
    ).has_gradients("p − q, with p = (0.665241, 0.244728, 0.090031).", logits=[[-0.134759, 0.144728, -0.009969]])


@check(Tier.T2)
def any_batch(learner: Learner, draw: Draw) -> None:
    """Any sizes and any smoothing from 0 to 1 work, also when classes repeat or are missing."""
    for classes, targets in ((5, [1, 0, 1]), (3, [2, 0, 1]), (2, [1, 1, 0, 1, 0, 1]), (4, [3]), (1, [0, 0])):
        for smoothing in (0.0, draw.number(0.5, 0.9), 1.0):
            learner.cross_entropy(draw.floats(len(targets), classes, scale=3), ids(targets), smoothing)
    learner.cross_entropy(floats([[2, 1, 0]]), ids([0]), 0.004)


@check(Tier.T2)
def cross_entropy_extremes(learner: Learner, draw: Draw) -> None:
    """The loss stays right for logits up to ±10,000."""
    for logits in draw_extremes(draw):
        for smoothing in (0.0, 0.2):
            learner.cross_entropy(logits, ids([2, 0, 1]), smoothing)
            learner.cross_entropy(logits.to(torch.float32), ids([2, 0, 1]), smoothing).satisfies(stays_finite)


@probe
def special_rows(learner: Learner) -> None:
    for logits in ([[1000, 999]], [[1, 0], [-999, -1000]], [[0, -1000]], [[0, -30]], [1, 2], [[[1, 2], [4, 3]]]):
        learner.log_softmax(floats(logits))


@probe
def special_batches(learner: Learner) -> None:
    learner.cross_entropy(floats([[0, -1000]]), ids([1]))
    learner.cross_entropy(floats([[1, 2, 4]]), ids([0]), 0.5)
