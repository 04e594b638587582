"""Fresh scores for the checks. A gap is either over 0.001 from the margin, or equal to it in exact quarters."""

from collections.abc import Iterator

import torch
from inputs import with_gaps
from torch import Tensor

from grader.checks import FLOATS, Draw, floats, ids

Case = tuple[Tensor, Tensor, float]
"""The positive scores, the negative scores and the margin."""


def scores(draw: Draw, firsts: Tensor, draws: int, margin: float, dtype: torch.dtype = torch.float64) -> Case:
    """Row b first violates at draw `firsts[b]`, or never where that is 0. Later draws fall either way."""
    n, column = firsts[:, None], torch.arange(1, draws + 1)
    violates = (column == n) | ((column > n) & (n > 0) & draw.bools(len(firsts), draws))
    distance = 0.01 + draw.floats(len(firsts), draws, scale=2).abs()
    positive = draw.floats(len(firsts), scale=2)
    negative = positive[:, None] - margin + torch.where(violates, distance, -distance)
    return positive.to(dtype), negative.to(dtype), margin


def ordinary(draw: Draw, dtype: torch.dtype = torch.float64, margin: float = 1.0) -> Case:
    """Every N from 0 to T occurs, in any order, and two occur twice."""
    draws = draw.size(4, 6)
    return scores(draw, draw.permutation(draws + 3) % (draws + 1), draws, margin, dtype)


def margins(draw: Draw) -> Iterator[Case]:
    for dtype in FLOATS:
        yield ordinary(draw, dtype, draw.number(0.1, 0.9))
    # The large one is exact in float32, so that `torch.tensor(margin)` stays within the tolerance.
    for margin in (1e-4, 2, draw.size(80, 800) / 4):
        yield ordinary(draw, margin=margin)
    yield *with_gaps([0.004, 0.0015, -0.0015]), 1e-4
    # Exact in float32 too, but rounding it to two decimals or to bfloat16 takes it past the second gap.
    margin = 0.5 + 2**-9
    yield *with_gaps([margin + 0.00101, margin - 0.00101, 0]), margin


def ties(draw: Draw) -> Iterator[Case]:
    for dtype in FLOATS:
        margin, hair = draw.size(2, 9) / 4, 0.00101
        positive, negative = with_gaps(
            [margin, margin - 0.25, margin, -1],
            [margin, margin, margin, margin],
            [margin + hair, margin - hair, -1, margin],
            [margin + 1, 0, 0, 0],
            [margin, margin + hair, margin + 1, margin - hair],
            [margin + 1, margin + 1, 0, margin + 1],
            dtype=dtype,
        )
        shift = draw.ids(17, len(positive)).to(dtype) / 4 - 4
        yield positive + shift, negative + shift[:, None], margin


def zeros(draw: Draw) -> Iterator[Case]:
    below = draw.number(-3, -2)
    yield floats([0, 0.5, 0, -1, 2]), floats([[below, 0], [0, 1], [below, -0.5], [0, 0], [0, 0]]), 1.0
    yield floats([0, 0]), floats([[0, 0, 0], [0, 0, 0]]), 1.0


def small_shapes(draw: Draw) -> Iterator[Case]:
    for firsts, draws in (
        ([1], 1),
        ([0], 1),
        ([3], 4),
        ([1, 0, 1], 1),
        ([2, 0, 3], 3),
        ([0, 2, 0, 0], 3),
        ([1, 1], 2),
        ([2, 2, 2], 2),
    ):
        yield scores(draw, ids(firsts), draws, 1.0)


def large_shapes(draw: Draw) -> Iterator[Case]:
    """Past any usual chunk, cap on the draws, or range of a narrow counter."""
    yield scores(draw, draw.ids(3, draw.size(1030, 1060)), 2, 1.0)
    yield scores(draw, ids([11, 0, 65, 129, 257, 300]), 300, 1.0)
    yield scores(draw, ids([2, 2049 + 2 * draw.size(0, 20)]), 2100, 1.0)


def extremes(draw: Draw) -> Iterator[Case]:
    """Huge and ordinary hinges never share a call, where the one would hide an error in the other."""
    positive, negative, margin = ordinary(draw)
    yield positive - 50, negative - 50, margin
    positive, negative = with_gaps([1.002, 0.998, 0], [1.002, 1.003, 0.3])
    for offset in (draw.number(1e6, 2e6), -draw.number(1e6, 2e6)):
        yield positive + offset, negative + offset, 1.0
    for dtype in FLOATS:
        yield floats([1, 1e12], dtype), floats([[-1e12, 0.5, 1e12], [-1e12, 0, 1]], dtype), 1.0
        for size in (800, 1e12):
            yield floats([-size, 0], dtype), floats([[-3 * size, -size / 2], [size, 0]], dtype), 1.0
