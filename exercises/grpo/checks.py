import math

import torch
from torch import Tensor

from grader.checks import FLOATS, Draw, Learner, Tier, basics, check, floats, ids, probe


def draw_answers(draw: Draw, N: int, T: int) -> tuple[Tensor, ...]:
    """Log-ratios are whole tenths, which keeps each ratio clear of the kinks of any clip in whole tenths."""
    new, mask = draw.floats(N, T) - 4, draw.bools(N, T) | (torch.arange(T) == draw.ids(T, N, 1))
    return new, new + draw.floats(N, T).round(decimals=1), new + draw.floats(N, T, scale=2), draw.floats(N), mask


def loss_sample(draw: Draw) -> tuple[object, ...]:
    return *draw_answers(draw, draw.size(2, 4), draw.size(3, 7)), draw.size(3, 4) / 10, draw.number(0.3, 0.7)


advantages_basics = basics(
    "group_advantages", lambda draw: (draw.floats(draw.size(2, 4), draw.size(3, 8), scale=3), draw.number(0.2, 0.6))
)
loss_basics = basics("grpo_loss", loss_sample)


@check(Tier.T1)
def advantages_by_hand(learner: Learner) -> None:
    """Each row has its own mean and deviation, and equal rewards give zeros."""
    for dtype in FLOATS:
        learner.group_advantages(floats([[0, 1, 2], [4, 4, 4]], dtype)).matches(
            [[-1 / 1.0001, 0, 1 / 1.0001], [0, 0, 0]], "The first row has mean 1 and deviation √(2/2) = 1."
        )


@check(Tier.T2)
def any_groups(learner: Learner, draw: Draw) -> None:
    """One prompt, a group of two, tiny rewards, a lone winner and an `eps` of 0 all work."""
    for P, G in ((1, 5), (3, 2), (4, 4)):
        learner.group_advantages(draw.permutation(P * G).view(P, G).double())
    learner.group_advantages(draw.floats(2, 6, scale=2e-4))
    learner.group_advantages(floats([[1e-3, *[0] * 39]]), 0.0)


@check(Tier.T1)
def loss_by_hand(learner: Learner) -> None:
    """A short answer weighs as much as a long one."""
    new, old, ref = (
        floats(p).log().view(2, 2) for p in ([0.3, 0.2, 0.2, 0.5], [0.2, 0.2, 0.2, 0.1], [0.3, 0.2, 0.4, 0.1])
    )
    learner.grpo_loss(new, old, ref, floats([1, -1]), ids([[1, 1], [1, 0]]) > 0, beta=0.5).matches(
        (-1.1 + 1 + 0.5 * (1 - math.log(2))) / 2, "The rows' means are −1.1 and 1.1534."
    )


@check(Tier.T2)
def clips_each_token(learner: Learner, draw: Draw) -> None:
    """Each token is clipped by itself, only in the direction that pays, and counts wherever the mask says."""
    new, _, ref, _, mask = draw_answers(draw, 2, 17)
    old, A = new + torch.arange(-8, 9) / 10, floats([2, -3])
    learner.grpo_loss(new, old, ref, A, mask | True)
    learner.grpo_loss(new, old, ref, A, (torch.arange(34) % 3 > 0).view(2, 17), clip=0.5, beta=0.0)
    learner.grpo_loss(
        floats([[0, -1]]), floats([[-0.5, -1]]), floats([[-1, -2]]), floats([12]), ids([[1, 1]]) > 0, 0.25
    )


@check(Tier.T2)
def any_answers(learner: Learner, draw: Draw) -> None:
    """Any sizes work, as do ratios of exactly 1, advantages of 0 and policies far apart."""
    for N, T in ((1, 5), (4, 1), (4, 4)):
        new, old, ref, A, mask = draw_answers(draw, N, T)
        learner.grpo_loss(new, old, ref, A, mask, 0.1, 1.0)
    learner.grpo_loss(new, new.clone(), ref, A * floats([1, 0, 1, 0]), mask, 0.2, 1.0)
    learner.grpo_loss(new, old, new + floats([0, 2, 0, -2]), 0 * A, mask | True, 0.2, 1.0)
    learner.grpo_loss(new, new - 4, new + floats([3, -6, 0, 1]), A - 2, mask | True, 0.2, 5.0)
    for old_gap, reference_gap in ((-25, 0), (0, 25)):
        new = floats([[-30]])
        learner.grpo_loss(new, new + old_gap, new + reference_gap, floats([-1]), ids([[1]]) > 0)


@probe
def two_answers(learner: Learner) -> None:
    new, old, ref = floats([[-1, -3], [-1, -2]]), floats([[-2, -2], [-2, -1]]), floats([[-2, -2], [-3, -1]])
    learner.grpo_loss(new, old, ref, floats([2, -1]), ids([[1, 1], [1, 0]]) > 0, 0.5, 0.5)
