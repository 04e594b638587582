import math

import torch
from scenarios import attend, reuse
from torch import Tensor

from grader.checks import Draw, Learner, Tier, basics, check, floats, probe

Case = tuple[Tensor, list[int], list[Tensor]]


def draw_case(draw: Draw, B: int, T: int, D: int, *heads: int) -> Case:
    width, shared = heads[0] * D, heads[-1] * D
    weights = [draw.floats(rows, width, scale=2 / math.sqrt(width)) for rows in (width, shared, shared, width)]
    return draw.floats(B, T, width, scale=2), list(heads), weights


def sample(draw: Draw) -> Case:
    return draw_case(draw, draw.size(1, 3), draw.size(3, 6), draw.size(2, 4), draw.size(2, 3))


layer_basics = basics(attend, sample)


@check(Tier.T1)
def worked_example(learner: Learner) -> None:
    """Each head of the worked example has its own weights."""
    second = [0.5, 2 / (1 + math.exp(-4))]
    learner.run(attend, floats([[[1, 0], [0, 2]]]), [2], [floats([[1, 0], [0, 1]]) for _ in "qkvo"]).matches(
        {"output": [[[1 / (1 + math.exp(-1)), 1], second]], "causal output": [[[1, 0], second]]},
        "Head 0 sees 1 and 0, and head 1 sees 0 and 2. The weights e/(e + 1) and e⁴/(e⁴ + 1) are 0.731 and 0.982.",
    )


@check(Tier.T2)
def grouped_queries(learner: Learner, draw: Draw) -> None:
    """Neighbouring query heads share a key and value head."""
    for heads in ((4, 2), (6, 2), (6, 3), (3, 1), (3, 3)):
        learner.run(attend, *draw_case(draw, 2, 5, draw.size(2, 3), *heads))


@check(Tier.T2)
def special_sizes(learner: Learner, draw: Draw) -> None:
    """One head, one token, one sequence, equal sizes and very low scores all work."""
    for sizes in ((2, 3, 4, 1), (2, 1, 3, 2), (1, 4, 1, 3), (2, 2, 2, 2)):
        learner.run(attend, *draw_case(draw, *sizes))
    # Every score is below −100, and the mask must still hide the later token.
    learner.run(attend, floats([[[14], [11]]]), [1], [floats([[weight]]) for weight in (-1, 1, 1, 1)]).without_grad()


@check(Tier.T2)
def several_calls(learner: Learner, draw: Draw) -> None:
    """One layer serves calls of different sizes, with the mask and without."""
    x, _, weights = draw_case(draw, 2, draw.size(4, 6), 3, 2)
    learner.run(reuse, x, weights)


@probe
def two_groups(learner: Learner) -> None:
    eye = torch.eye(4, dtype=torch.float64)
    learner.run(
        attend, floats([[[1, 0, 2, 1], [0, 2, 1, 1]]]), [4, 2], [eye, eye[:2].clone(), eye[2:].clone(), eye + 0]
    )
