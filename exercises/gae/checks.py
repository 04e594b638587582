import torch
from torch import Tensor

from grader.checks import Draw, Learner, Tier, basics, check, floats, probe

EXAMPLE = floats([[1], [2], [3]]), floats([[2], [4], [6], [8]]), floats([[0], [1], [0]]) > 0


def draw_rollout(draw: Draw, T: int, B: int, share: float = 0.3) -> tuple[Tensor, Tensor, Tensor]:
    return draw.floats(T, B, scale=2), draw.floats(T + 1, B, scale=3), draw.bools(T, B, share=share)


def sample(draw: Draw) -> tuple[Tensor, Tensor, Tensor, float, float]:
    return *draw_rollout(draw, draw.size(3, 9), draw.size(2, 4)), draw.number(0.8, 0.95), draw.number(0.4, 0.7)


gae_basics = basics("gae", sample)


@check(Tier.T1)
def worked_example(learner: Learner) -> None:
    """Nothing flows back across the end of an episode."""
    learner.gae(*EXAMPLE, 0.5, 0.5).matches(
        ([[0.5], [-2], [1]], [[2.5], [2], [7]]), "δ is 1, −2 and 1. Only A₀ takes from the next step: 1 + 0.25 · (−2)."
    )


@check(Tier.T2)
def episode_ends(learner: Learner, draw: Draw) -> None:
    """Each column's episodes may end at any step: the first, the last, all or none."""
    rewards, values, _ = draw_rollout(draw, 4, 16)
    every_pattern = torch.arange(16) // 2 ** torch.arange(4)[:, None] % 2 == 1
    learner.gae(rewards, values, every_pattern, 0.9, draw.number(0.5, 0.8))


@check(Tier.T2)
def both_ends(learner: Learner, draw: Draw) -> None:
    """`gamma` and `lam` may each be 0 or 1."""
    for gamma, lam in ((0.9, 0.0), (0.9, 1.0), (1.0, 1.0), (1.0, 0.5), (0.0, 0.5)):
        learner.gae(*draw_rollout(draw, 6, 3), gamma, lam)


@check(Tier.T2)
def any_length(learner: Learner, draw: Draw) -> None:
    """One step, one environment, a long episode and large rewards all work."""
    for T, B, share in ((1, 4, 0.5), (1, 1, 0), (4, 4, 0.3), (150, 1, 0)):
        learner.gae(*draw_rollout(draw, T, B, share), 0.99, 0.98)
    # Code that divides by powers of γ · λ overflows here, as it does in float32 at ordinary settings.
    learner.gae(*draw_rollout(draw, 150, 1, 0), 0.5, 0.01)
    learner.gae(1000 * EXAMPLE[0], *EXAMPLE[1:], 0.5, 0.5)


@probe
def one_environment(learner: Learner) -> None:
    learner.gae(*EXAMPLE, 0.5, 0.25)
    learner.gae(floats([[1], [3]]), floats([[1], [2], [4]]), floats([[0], [0]]) > 0, 0.5, 0.25)
