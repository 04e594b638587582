import math

import torch
from torch import Tensor

from grader.checks import FLOATS, Draw, Learner, Tier, basics, check, floats, ids, probe


def draw_sequences(draw: Draw, B: int, T: int, V: int) -> tuple[Tensor, Tensor, Tensor]:
    mask = draw.bools(B, T) | (torch.arange(T) == 1 + draw.ids(T - 1, B, 1))
    return draw.floats(B, T, V, scale=3), draw.ids(V, B, T), mask & (torch.arange(T) > 0)


def draw_pairs(draw: Draw) -> tuple[object, ...]:
    B = draw.size(2, 6)
    return *(draw.floats(B, scale=4) - 10 for _ in range(4)), draw.number(0.3, 0.7)


def at_margins(*margins: float, dtype: torch.dtype = torch.float64) -> tuple[object, ...]:
    return floats(margins, dtype) * 2 - 2001, *(floats([-2001] * len(margins), dtype) for _ in range(3)), 0.5


log_probs_basics = basics(
    "sequence_log_probs", lambda draw: draw_sequences(draw, draw.size(1, 3), draw.size(4, 7), draw.size(2, 9))
)
loss_basics = basics("dpo_loss", draw_pairs)


@check(Tier.T1)
def log_probs_by_hand(learner: Learner) -> None:
    """A token is scored by the position before it."""
    logits = floats([[[0.5, 0.5], [0.8, 0.2], [0.1, 0.9]]]).log()
    learner.sequence_log_probs(logits, ids([[0, 1, 0]]), ids([[0, 0, 1]]) > 0).matches(
        [math.log(0.8)], "Only the last token counts, and position 1 gave it 0.8."
    )


@check(Tier.T2)
def responses(learner: Learner, draw: Draw) -> None:
    """Each row sums its own response, wherever the mask puts it and however unlikely it is."""
    mask = ids([[0, 1, 1, 1, 1], [0, 0, 1, 1, 0], [0, 1, 0, 0, 1], [0, 0, 0, 0, 1]]) > 0
    learner.sequence_log_probs(draw.floats(4, 5, 3, scale=3), (torch.arange(20).view(4, 5) + draw.size(0, 2)) % 3, mask)
    for sizes in ((1, 2, 4), (3, 2, 2), (3, 3, 3)):
        learner.sequence_log_probs(*draw_sequences(draw, *sizes))
    learner.sequence_log_probs(floats([20, -20]).repeat(1, 3, 1), ids([[0, 1, 1]]), ids([[0, 1, 1]]) > 0)


@check(Tier.T1)
def loss_by_hand(learner: Learner) -> None:
    """The worked example gives 0.3133."""
    learner.dpo_loss(floats([-4]), floats([-3]), floats([-5]), floats([-2]), 0.5).matches(
        (math.log(1 + math.exp(-1)), [0.5], [-0.5]), "The rewards are 0.5 · 1 and 0.5 · (−1), and −log σ(1) = 0.3133."
    )


@check(Tier.T1)
def first_step(learner: Learner) -> None:
    """Where the policy is the reference, the loss is log 2, and still has a slope."""
    learner.dpo_loss(*at_margins(0, 0)).matches((math.log(2), [0, 0], [0, 0]), "Every reward is 0, and σ(0) = ½.")


@check(Tier.T2)
def large_differences(learner: Learner, draw: Draw) -> None:
    """Reward differences up to ±1,000 work, and so does any `beta`."""
    for dtype in FLOATS:
        for margins in ((-1000, 1000, 1), (1000, 2), (-draw.size(30, 60), draw.size(30, 60), -8)):
            learner.dpo_loss(*at_margins(*margins, dtype=dtype))
    for beta in (0.0, 5.0):
        learner.dpo_loss(floats([-4]), floats([-3]), floats([-5]), floats([-2]), beta).without_grad()


@probe
def padded(learner: Learner) -> None:
    logits = floats([[[1, 0], [0, 2], [3, 0], [0, 1]]])
    learner.sequence_log_probs(logits, ids([[0, 1, 0, 1]]), ids([[0, 1, 1, 0]]) > 0)


@probe
def special_margins(learner: Learner) -> None:
    for margin in (0, -1000):
        learner.dpo_loss(*at_margins(margin))
