import torch
from torch import Tensor

from grader.checks import Draw, Learner, Tier, basics, check, floats, ids, probe

Z, CODEBOOK = floats([[1, 2]]), floats([[0, 0], [2, 3]])
SHAPES = [(1, 3), (4, 4), (5, 1), (2, 3, 4), (2, 1, 3, 2)]


def vectors_and_codes(draw: Draw, *shape: int) -> tuple[Tensor, Tensor]:
    shape = shape or (draw.size(3, 8), draw.size(2, 4))
    K = draw.size(4, 6)
    z, codebook = draw.floats(*shape, scale=2), draw.floats(K, shape[-1], scale=2)
    codebook[:, 0] = draw.permutation(K) - K // 2
    # The codes are at least 1 apart, so going halfway to the nearest breaks a near tie.
    distances, nearest = (z[..., None, :] - codebook).square().sum(-1).topk(2, largest=False)
    return torch.where(distances.diff() < 0.05, (z + codebook[nearest[..., 0]]) / 2, z), codebook


finding = basics("nearest_code", vectors_and_codes)
quantizing = basics("quantize", lambda draw: (*vectors_and_codes(draw), draw.number(2, 3)))


@check(Tier.T1)
def euclidean(learner: Learner) -> None:
    """The nearest code is the one at the smallest Euclidean distance."""
    learner.nearest_code(Z, CODEBOOK).matches(ids([1]), "The squared distances are 5 and 2.")
    call = learner.nearest_code(floats([[1, 1]]), floats([[4, 1], [3, 3], [-1, 3.5], [9, 9]]))
    call.matches(ids([1]), "The squared distances are 9, 8, 10.25 and 128.")
    learner.nearest_code(floats([[1, 0]]), floats([[5, 0], [1, 1]])).matches(ids([1]), "They are 16 and 1.")
    learner.nearest_code(floats([[100]]), floats([[0], [20]])).matches(ids([1]), "The distances are 100 and 80.")
    learner.nearest_code(floats([[0.02]]), floats([[0], [0.03]])).matches(ids([1]), "The distances are 0.02 and 0.01.")


@check(Tier.T2)
def codes_for_any_shape(learner: Learner, draw: Draw) -> None:
    """Every vector gets an index, under any leading axes."""
    for shape in SHAPES:
        learner.nearest_code(*vectors_and_codes(draw, *shape))
    learner.nearest_code(draw.floats(3, 2), draw.floats(1, 2))


@check(Tier.T1)
def by_hand(learner: Learner) -> None:
    """z_q passes its gradient to z, and each term of the loss moves only its own side."""
    call = learner.quantize(Z, CODEBOOK).matches((floats([[2, 3]]), floats(1.25)), "The loss is 1 + 0.25 · 1.")
    call.has_gradients(
        "z gets 1 through z_q, and 0.25 · (z − e) from the loss. Code 1 gets e − z.",
        z=[[0.75, 0.75]],
        codebook=[[0.0, 0.0], [1.0, 1.0]],
    )


@check(Tier.T2)
def quantizes_any_shape(learner: Learner, draw: Draw) -> None:
    """Any leading axes and any beta work, and a code that is chosen twice gets both gradients."""
    for shape, beta in zip(SHAPES, (0.25, 0.0, 1.0, 3.0, 0.5), strict=True):
        learner.quantize(*vectors_and_codes(draw, *shape), beta)
    learner.quantize(draw.floats(6, 2), floats([[0, 1], [9, 9]]), beta=2.0)
    # The first coordinate matches its code exactly, and still counts in the mean.
    learner.quantize(floats([[2, 2]]), CODEBOOK)


@probe
def shared_code(learner: Learner) -> None:
    learner.quantize(floats([[1, 2], [4, 3]]), CODEBOOK, 0.5)
