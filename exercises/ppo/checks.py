import torch
from torch import Tensor

from grader.checks import Draw, Learner, Tier, basics, check, floats, probe


def draw_batch(draw: Draw, N: int, spread: float = 1) -> tuple[Tensor, Tensor, Tensor]:
    """Log-ratios are whole tenths, which keeps each ratio clear of the kinks of any clip in whole tenths."""
    old = draw.floats(N) - 2 - spread
    return old + draw.floats(N, scale=spread).round(decimals=1), old, draw.floats(N, scale=2)


loss_basics = basics("ppo_loss", lambda draw: (*draw_batch(draw, draw.size(2, 12)), draw.size(3, 4) / 10))


@check(Tier.T1)
def worked_example(learner: Learner) -> None:
    """Only a move in the direction that pays is clipped."""
    new, old = floats([0.3, 0.1, 0.3, 0.1]).log(), floats([0.2] * 4).log()
    learner.ppo_loss(new, old, floats([2, 2, -1, -1])).matches(
        -0.275, "−(2.4 + 1 − 1.5 − 0.8) / 4 = −0.275."
    ).has_gradients("A clipped action gets 0, and the others −r·A / 4.", log_probs=[0, -0.25, 0.375, 0])


@check(Tier.T1)
def first_step(learner: Learner) -> None:
    """Where every ratio is 1, the gradient is the plain policy gradient."""
    learner.ppo_loss(floats([-1, -2]), floats([-1, -2]), floats([3, -1])).matches(-1, "−(3 − 1) / 2.").has_gradients(
        "Each action gets −A / 2.", log_probs=[-1.5, 0.5]
    )


@check(Tier.T2)
def any_clip(learner: Learner, draw: Draw) -> None:
    """Both edges follow `clip`, for advantages of either sign."""
    old = draw.floats(17) - 3
    for clip in (0.1, 0.25, 0.54):
        for sign in (1, -1):
            learner.ppo_loss(old + torch.arange(-8, 9) / 10, old, sign * (2 + draw.floats(17)), clip)


@check(Tier.T2)
def far_moves(learner: Learner, draw: Draw) -> None:
    """One action, a certain action, an advantage of 0 and ratios far from 1 all work."""
    learner.ppo_loss(*draw_batch(draw, 1))
    learner.ppo_loss(*draw_batch(draw, 20, spread=3))
    learner.ppo_loss(floats([-1, -5, -1]), floats([-5, -1, -2]), floats([-1, 30, 0]))
    learner.ppo_loss(floats([-1]), floats([-26]), floats([-1]))
    learner.ppo_loss(floats([0, -1]), floats([-1, 0]), floats([-1, 2]))


@probe
def each_corner(learner: Learner) -> None:
    for new, advantage in ((-1, 2), (-3, 2), (-1, -1), (-3, -1)):
        learner.ppo_loss(floats([new]), floats([-2]), floats([advantage]), 0.5)
