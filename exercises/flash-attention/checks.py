import torch

from grader.checks import FLOATS, Draw, Learner, Tier, basics, check, floats, probe


def sample(draw: Draw) -> tuple[object, ...]:
    T, S, D, E = draw.size(2, 6, "T"), draw.size(5, 11, "S"), draw.size(2, 3, "D"), draw.size(1, 5, "E")
    return draw.floats(T, D, scale=2), draw.floats(S, D, scale=2), draw.floats(S, E), draw.size(2, 4, "block")


attention = basics("flash_attention", sample)


@check(Tier.T1)
def worked_example(learner: Learner) -> None:
    """A higher score in a later block rescales what came before."""
    call = learner.flash_attention(floats([[1]]), floats([[0], [1], [2]]), floats([[10], [20], [30]]), 2)
    call.matches((floats([[25.752104]]), floats([2.407606])), "(10 + 20e + 30e²) / (1 + e + e²), and log(1 + e + e²).")


@check(Tier.T2)
def any_block(learner: Learner, draw: Draw) -> None:
    """Every block size gives the same result, whether it divides S or not."""
    q, k, v = draw.floats(5, 3, scale=2), draw.floats(8, 3, scale=2), draw.floats(8, 2, scale=3)
    for block in (1, 3, 4, 7, 8, 11):
        learner.flash_attention(q, k, v, block)


@check(Tier.T2)
def any_shape(learner: Learner, draw: Draw) -> None:
    """Sizes may be equal, or 1, and there may be more queries than keys."""
    for T, S, D, E in ((4, 4, 4, 4), (1, 5, 2, 3), (3, 1, 2, 3), (9, 4, 1, 1)):
        learner.flash_attention(draw.floats(T, D, scale=2), draw.floats(S, D, scale=2), draw.floats(S, E), 2)


@check(Tier.T2)
def extreme_scores(learner: Learner, draw: Draw) -> None:
    """Scores up to ±200 work: all high, all low, rising and falling."""
    q = floats([[2, 0, 0, 0], [-2, 0, 0, 0], [0, 2, 0, 0], [0, -2, 0, 0]])
    k = torch.zeros(6, 4, dtype=q.dtype)
    k[:, 0], k[:, 1] = 194 + draw.permutation(6), floats([-199, -198, 0, 1, 198, 199])
    for dtype in FLOATS:
        for block in (2, 5):
            call = learner.flash_attention(q.to(dtype), k.to(dtype), draw.floats(6, 3, dtype=dtype), block)
            call.within(absolute=1e-3)
    lowest = floats([[1]]), floats([[-200], [-199.5]]), floats([[1], [-1]])
    learner.flash_attention(*(each.float() for each in lowest), 1).within(absolute=1e-3)


@probe
def extremes(learner: Learner) -> None:
    for scores in ([[200], [199]], [[-200], [-199]], [[200], [-200]]):
        learner.flash_attention(floats([[1]]).float(), floats(scores).float(), floats([[1], [2]]).float(), 1)
