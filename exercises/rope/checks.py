from math import cos, sin

import torch
from torch import Tensor

from grader.checks import Draw, Learner, Tier, basics, check, floats, ids, probe


def sample(draw: Draw) -> tuple[Tensor, Tensor, float]:
    B, T, D = draw.size(1, 3), draw.size(2, 7), 2 * draw.size(2, 6)
    return draw.floats(B, T, D), 1 + draw.ids(30, T), 100.0 * draw.size(1, 9)


rope_basics = basics("rope", sample)


@check(Tier.T1)
def worked_example(learner: Learner) -> None:
    """Each pair of neighbours turns at its own speed."""
    learner.rope(floats([[1, 0, 0, 2]]), ids([2]), 100.0).matches(
        [[cos(2), sin(2), -2 * sin(0.2), 2 * cos(0.2)]], "(1, 0) turns by 2 · 1, and (0, 2) by 2 · 0.1."
    )


@check(Tier.T2)
def any_positions(learner: Learner, draw: Draw) -> None:
    """Positions may come in any order, with repeats, from 0 to 127."""
    for positions in ([0, 1, 2, 3, 4], [127, 0, 9, 9, 64], [4, 3, 2, 1, 0], [draw.size(50, 126)]):
        learner.rope(draw.floats(2, len(positions), 8), ids(positions))


@check(Tier.T2)
def any_shape(learner: Learner, draw: Draw) -> None:
    """Any leading axes and any even width work."""
    for shape in ((5, 6), (3, 2), (2, 3, 5, 8), (4, 4, 4, 4), (2, 1, 2, 3, 10), (1, 1, 64)):
        learner.rope(draw.floats(*shape), draw.ids(128, shape[-2]))


@check(Tier.T2)
def any_base(learner: Learner, draw: Draw) -> None:
    """Each call uses its own base."""
    x, positions = draw.floats(3, 8), 1 + draw.ids(127, 3)
    for base in (10.5, 500000.0, 10000.0):
        learner.rope(x, positions, base)


@probe
def two_tokens(learner: Learner) -> None:
    learner.rope(floats([[1, 0, 0, 2], [0, 1, 3, 0]]), ids([2, 1]), 100.0)
    learner.rope(torch.ones(2, 2, dtype=torch.float64), ids([0, 1]))
