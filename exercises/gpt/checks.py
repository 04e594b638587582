import math

from scenarios import block, model
from torch import Tensor

from grader.checks import Draw, Learner, Tier, basics, check, floats, ids


def block_sample(draw: Draw) -> tuple[Tensor, int]:
    n_heads = draw.size(2, 3)
    return draw.floats(draw.size(1, 3, "B"), draw.size(3, 6, "T"), n_heads * draw.size(2, 4)), n_heads


def model_sample(draw: Draw) -> tuple[Tensor, list[int]]:
    B, T, V = draw.size(1, 3, "B"), draw.size(2, 5, "T"), draw.size(3, 7)
    return draw.ids(V, B, T), [V, T + 2, 2 * draw.size(2, 4), 2, draw.size(2, 3)]


def loss_sample(draw: Draw) -> tuple[Tensor, Tensor]:
    B, T, V = draw.size(2, 3, "B"), draw.size(3, 6, "T"), draw.size(2, 8)
    return draw.floats(B, T, V, scale=3), (draw.ids(V, B, 1) + ids(list(range(T)))) % V


block_basics = basics(block, block_sample)
model_basics = basics(model, model_sample)
loss_basics = basics("next_token_loss", loss_sample)


@check(Tier.T2)
def block_sizes(learner: Learner, draw: Draw) -> None:
    """A block works with one head, one token or several sequences."""
    for B, T, n_heads in ((2, 4, 1), (3, 1, 2), (2, 5, 3)):
        learner.run(block, draw.floats(B, T, 6), n_heads)


@check(Tier.T2)
def model_sizes(learner: Learner, draw: Draw) -> None:
    """The model works with any number of blocks, up to a full context."""
    for B, T, n_layers in ((2, 6, 1), (1, 4, 3)):
        learner.run(model, draw.ids(5, B, T), [5, 6, 6, 3, n_layers])


@check(Tier.T1)
def worked_example(learner: Learner) -> None:
    """Each position predicts the token after it."""
    learner.next_token_loss(floats([[[0.5, 0.5], [0.8, 0.2], [0.1, 0.9]]]).log(), ids([[0, 1, 0]])).matches(
        -math.log(0.5 * 0.8) / 2, "(−log 0.5 − log 0.8) / 2 = 0.4581."
    )
    learner.next_token_loss(floats([[[0, 0], [1, 2]]]), ids([[0, 1]])).matches(math.log(2), "One fair guess: log 2.")
    learner.next_token_loss(floats([[[20, -20], [0, 0]]]), ids([[0, 1]])).matches(40, "A bad guess: −log e⁻⁴⁰ = 40.")
