from collections.abc import Iterator

import torch
from scenarios import draw_twice
from torch import Tensor

from grader.checks import (
    FLOATS,
    Claim,
    Draw,
    Learner,
    Tier,
    basics,
    check,
    floats,
    frequencies,
    frequency,
    independent,
    probe,
)


def rows(draw: Draw, B: int, V: int) -> Tensor:
    """Distributions with no ties, some flat and some peaked."""
    weights = torch.stack([(1.0 + draw.permutation(V).double()) ** (1 + 2 * (row % 3)) for row in range(B)])
    return weights / weights.sum(1, keepdim=True)


def clear_of_totals(probs: Tensor, p: float) -> float:
    while ((probs.sort(descending=True).values.cumsum(1) - p).abs() < 0.0015).any():
        p -= 0.0005
    return p


def probs_and_p(draw: Draw) -> tuple[object, ...]:
    probs = rows(draw, draw.size(1, 3), draw.size(4, 9))
    return probs, clear_of_totals(probs, draw.number(0.5, 0.95))


def two_rows(draw: Draw, temperature: float, times: int) -> Tensor:
    """No running total is near 0.85 at this temperature or at 1."""
    probs = floats([[0.4, 0.3, 0.2, 0.1], [0.62, 0.26, 0.07, 0.05]])[:, draw.permutation(4)]
    return (temperature * probs.log() + draw.floats(2, 1, scale=2)).repeat(times, 1)


def follows_the_nucleus(result: Tensor, logits: Tensor, temperature: float = 1.0, p: float = 1.0) -> Iterator[Claim]:
    for row, probs in enumerate((logits[:2].double() / temperature).softmax(-1)):
        # In these rows, the nucleus happens to be the tokens above 0.15.
        kept = probs if p == 1 else probs * (probs > 0.15)
        yield from frequencies(f"the tokens drawn for row {row} and its copies", result[row::2], kept / kept.sum())


def reaches_the_tail(result: Tensor, logits: Tensor) -> Iterator[Claim]:
    yield frequency("the share of tokens from 50 up", result >= 50, float(logits[0].softmax(0)[50:].sum()))


def fresh(result: dict[str, Tensor]) -> Iterator[Claim]:
    first, second = result["first"] == 0, result["second"] == 0
    yield independent("token 0 in two calls", first, second)
    yield independent("token 0 in neighbouring rows", first[::2], first[1::2])


filtering = basics("top_p_filter", probs_and_p)
sampling = basics("sample", lambda draw: (two_rows(draw, 0.25, 500), 0.25, 0.85), satisfying=follows_the_nucleus)


@check(Tier.T1)
def by_hand(learner: Learner) -> None:
    """The token that reaches p is kept, in its own place, and the kept ones sum to 1."""
    probs = floats([[0.1, 0.5, 0.15, 0.25]])
    learner.top_p_filter(probs, 0.7).matches([[0, 2 / 3, 0, 1 / 3]], "0.5 < 0.7 ≤ 0.5 + 0.25, so divide these by 0.75.")
    learner.top_p_filter(probs, 0.2).matches([[0, 1.0, 0, 0]], "0.5 reaches 0.2 alone.")
    learner.top_p_filter(probs, 0.95).matches(probs, "The likeliest three reach only 0.9.")


@check(Tier.T2)
def each_row(learner: Learner, draw: Draw) -> None:
    """Each row has its own nucleus, from one token to over a hundred."""
    for B, V, p in ((3, 7, 0.8), (5, 5, 0.6), (2, 1, 0.5), (2, 9, 0.02), (1, 240, 0.7), (3, 12, 0.99)):
        probs = rows(draw, B, V)
        learner.top_p_filter(probs, clear_of_totals(probs, p))


@check(Tier.T2)
def keeps_all(learner: Learner, draw: Draw) -> None:
    """p = 1 keeps every token, however the total rounds."""
    for dtype in FLOATS:
        learner.top_p_filter(draw.floats(60, 9, dtype=dtype, scale=2).softmax(-1), 1.0)
        learner.top_p_filter(torch.full((1, 10), 0.1, dtype=dtype), 1.0)
    learner.top_p_filter(floats([[0.85, *[0.0005] * 300]]), 1.0)


@check(Tier.T2)
def drawn_in_proportion(learner: Learner, draw: Draw) -> None:
    """Tokens are drawn in proportion, at any temperature, with the filter and without."""
    learner.sample(two_rows(draw, 1, 2000)).satisfies(follows_the_nucleus)
    learner.sample(two_rows(draw, 3, 2000), 3.0, 0.85).satisfies(follows_the_nucleus)
    learner.sample(two_rows(draw, 0.25, 1000), temperature=0.25).satisfies(follows_the_nucleus)
    learner.sample(10 + two_rows(draw, 0.001, 500), 0.001).satisfies(follows_the_nucleus)
    learner.sample(two_rows(draw, 20, 500), 20.0).satisfies(follows_the_nucleus)
    learner.sample(two_rows(draw, 1, 500), p=0.85).satisfies(follows_the_nucleus)
    learner.sample((floats(range(100)) / -1000).repeat(110, 1)).satisfies(reaches_the_tail)


@check(Tier.T1)
def single_row(learner: Learner) -> None:
    """A single row whose nucleus is one token gives that token."""
    learner.sample(floats([[0, 1, 40]]), 1.0, 0.5).matches(torch.tensor([2]), "Token 2 reaches 0.5 alone.")


@check(Tier.T2)
def independent_draws(learner: Learner) -> None:
    """Rows and calls draw independently."""
    learner.run(draw_twice, floats([[0.1, 0]]).repeat(1500, 1)).satisfies(fresh)


@probe
def two_nuclei(learner: Learner) -> None:
    learner.top_p_filter(floats([[0.2, 0.5, 0.3], [0.1, 0.15, 0.75]]), 0.7)


@probe
def filter_alone(learner: Learner, draw: Draw) -> None:
    learner.sample(two_rows(draw, 1, 500), 1.0, 0.85).satisfies(follows_the_nucleus)
