from collections.abc import Iterator

import torch
from scenarios import adapt, draw_twice, merge, start
from torch import Tensor

from grader.checks import Claim, Draw, Learner, Tier, basics, check, floats, probe

EXAMPLE = {"base.weight": floats([[1, 0], [0, 1]]), "A": floats([[1, 2]]), "B": floats([[3], [0]])}


def draw_weights(draw: Draw, inputs: int, outputs: int, rank: int, bias: bool = True) -> dict[str, Tensor]:
    shapes = {"base.weight": (outputs, inputs), "A": (rank, inputs), "B": (outputs, rank), "base.bias": (outputs,)}
    return {name: draw.floats(*shape) for name, shape in shapes.items() if bias or name != "base.bias"}


def sample(draw: Draw) -> tuple[Tensor, float, dict[str, Tensor]]:
    inputs, outputs, rank = draw.size(3, 6), draw.size(2, 5), draw.size(2, 3)
    return draw.floats(draw.size(1, 4), inputs), draw.size(5, 9), draw_weights(draw, inputs, outputs, rank)


def random_and_not_zero(result: dict[str, Tensor]) -> Iterator[Claim]:
    A, other = (each.nan_to_num().double() for each in result.values())
    yield Claim("the largest magnitude in A", float(result["A"].abs().max()), 1e-8, 1e4)
    yield Claim("the rank of A", int(torch.linalg.matrix_rank(A, rtol=1e-4)), len(A), len(A))
    yield Claim("the share of A that differs between two layers", float(A.ne(other).double().mean()), 0.1, 1)


layer_basics = basics(adapt, sample)


@probe
def new_wrapper(learner: Learner) -> None:
    learner.run(start, 3, 2, 1)
    learner.run(draw_twice, 64, 2).satisfies(random_and_not_zero)


@probe
def merging(learner: Learner) -> None:
    learner.run(merge, floats([1, 1]), 2.0, EXAMPLE | {"base.bias": floats([1, 2])})


@check(Tier.T0)
def starts_unchanged(learner: Learner, draw: Draw) -> None:
    """Only `A` and `B` train. `A` starts random, and `B` as zeros."""
    learner.run(start, draw.size(6, 8), draw.size(4, 5), draw.size(2, 3))
    learner.run(draw_twice, 64, 3).satisfies(random_and_not_zero)


@check(Tier.T1)
def worked_example(learner: Learner) -> None:
    """The worked example gives (19, 1)."""
    learner.run(adapt, floats([1, 1]), 2.0, EXAMPLE).matches({"output": [19, 1]}, "(1, 1) + 2 · 3 · (3, 0) = (19, 1).")


@check(Tier.T2)
def any_shape(learner: Learner, draw: Draw) -> None:
    """Any leading axes work, with a bias or without, and also when `B` or `alpha` is zero."""
    for leading, outputs, rank in (((), 3, 2), ((2, 3), 4, 4), ((2, 1, 3), 1, 1)):
        learner.run(adapt, draw.floats(*leading, 4), 0.5, draw_weights(draw, 4, outputs, rank, bias=rank == 1))
    learner.run(adapt, draw.floats(3, 4), 3.0, draw_weights(draw, 4, 5, 2) | {"B": 0 * draw.floats(5, 2)})
    learner.run(adapt, floats([1, 1]), 0.0, EXAMPLE).without_grad()


@check(Tier.T2)
def merges(learner: Learner, draw: Draw) -> None:
    """`merged()` gives a separate layer with the same outputs, and changes nothing."""
    for outputs, rank, alpha, bias in ((5, 2, 7.0, True), (4, 4, 1.5, False)):
        learner.run(merge, draw.floats(3, 4), alpha, draw_weights(draw, 4, outputs, rank, bias))
