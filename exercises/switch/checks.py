import torch
from torch import Tensor

from grader.checks import Draw, Learner, Tier, basics, check, floats, probe

EXAMPLE = floats([[0.6, 0.4], [0.8, 0.2], [0.3, 0.7], [0.9, 0.1]]).log()
SIZES = ((1, 3), (4, 1), (3, 3), (2, 6), (40, 4))


def draw_logits(draw: Draw, N: int, E: int, favourite: int | None = None) -> Tensor:
    """Each row's best leads by enough that rounding cannot change it."""
    logits = draw.floats(N, E, scale=2)
    best = logits.argmax(dim=1) if favourite is None else torch.full((N,), favourite)
    logits[torch.arange(N), best] = logits.amax(dim=1) + 0.5
    return logits


def sample(draw: Draw) -> Tensor:
    return draw_logits(draw, draw.size(5, 12), draw.size(2, 4))


route_basics = basics("route", lambda draw: (sample(draw), draw.size(1, 2)))
loss_basics = basics("balance_loss", lambda draw: (sample(draw),))


@check(Tier.T1)
def route_by_hand(learner: Learner) -> None:
    """A full expert drops the latest token, however sure that token is."""
    learner.route(EXAMPLE, 2).matches(
        ([0, 0, 1, 0], [0.6, 0.8, 0.7, 0.9], [1, 1, 1, 0]), "Tokens 0 and 1 fill expert 0, so token 3 is dropped."
    )


@check(Tier.T1)
def loss_by_hand(learner: Learner) -> None:
    """The worked example gives 1.15."""
    learner.balance_loss(EXAMPLE).matches(1.15, "2 · (0.75 · 0.65 + 0.25 · 0.35) = 1.15.")


@check(Tier.T2)
def queues(learner: Learner, draw: Draw) -> None:
    """Each expert has its own queue, whether it is empty, just full or overflowing."""
    for N, E in SIZES:
        learner.route(draw_logits(draw, N, E), max(1, N // 5))
    for capacity in (1, 4, 5, 9):
        learner.route(draw_logits(draw, 5, 3, favourite=capacity % 3), capacity)
    learner.route(EXAMPLE[:1].repeat(130, 1), 100).without_grad()


@check(Tier.T2)
def uneven_loads(learner: Learner, draw: Draw) -> None:
    """Any load works, with idle experts too."""
    for N, E in SIZES:
        learner.balance_loss(draw_logits(draw, N, E))
    for favourite in range(3):
        learner.balance_loss(draw_logits(draw, 5, 3, favourite))


@probe
def one_too_many(learner: Learner) -> None:
    learner.route(floats([[1, 0], [0, 2], [3, 0]]), 1)


@probe
def uneven(learner: Learner) -> None:
    learner.balance_loss(floats([[1, 0], [0, 2], [3, 0]]))
