"""Small calls that each test one part of the statement. If two of one size fail, the learner sees the earlier."""

import torch
from inputs import FALL_SHORT, no_rows, violating_at, with_gaps

from grader.checks import Learner, floats, probe

OFFSET = floats([1e6]), floats([[1e6 - 0.99]])
"""In float32 this gap rounds to 1."""


@probe
def searches(learner: Learner) -> None:
    for rows in ([[0.5]], [[2]], [[1]], [[-2]], [[2, 0.5]], [[0.5, -0.5]], [[2, 0.5, 0.5, 0.5]], [[0.5], [2]]):
        learner.first_violation(*with_gaps(*rows), 1.0)
    learner.first_violation(floats([1, 4]), floats([[-1, 2], [2, 3.5]]), 1.0)
    learner.first_violation(floats([1, 4]), floats([[-1, -1, 2], [2, 2, 3.5]]), 1.0)
    learner.first_violation(floats([0.5]), floats([[0]]), 1.0)
    learner.first_violation(*with_gaps([1.25], [0.75], [0.25], [-0.25]))
    learner.first_violation(*with_gaps([1.5]), 2.0)
    learner.first_violation(*with_gaps([0.75]), 0.5)
    learner.first_violation(*with_gaps([0.25]), 0.5)
    learner.first_violation(*OFFSET, 1.0)
    learner.first_violation(*no_rows(2), 1.0)


@probe
def weight(learner: Learner) -> None:
    """One row with one violation, so neither the search nor the reduction plays a part."""
    for n, num_items in ((1, 10), (1, 2), (2, 9), (2, 10), (3, 11), (1, 10**6), (1, 10**12)):
        learner.warp_loss(*violating_at(n), num_items, 1.0)
    for n in FALL_SHORT:
        learner.warp_loss(*violating_at(n), n + 1, 1.0)
    learner.warp_loss(*violating_at(1), 10, 1.0).upstream(3)
    learner.warp_loss(*violating_at(1, torch.float32), 10, 1.0)


@probe
def hinge(learner: Learner) -> None:
    for gap in (0.25, 0, -0.5, -2, -800):
        learner.warp_loss(*with_gaps([gap]), 10, 1.0)
    learner.warp_loss(*with_gaps([-0.5]), 10)
    for margin in (0.5, 2.0):
        learner.warp_loss(*with_gaps([0.25]), 10, margin)
    learner.warp_loss(*with_gaps([1.5]), 10, 2.0)
    learner.warp_loss(*with_gaps([0.75]), 10, 0.5)
    learner.warp_loss(*OFFSET, 10, 1.0)


@probe
def choice_of_draw(learner: Learner) -> None:
    for gaps in ([0.5, 2], [0.5, -1], [-1, 0.5], [0.5, 0.5], [1, 0.5], [2, 0.5, -1, 0.25]):
        learner.warp_loss(*with_gaps(gaps), 10, 1.0)


@probe
def reduction(learner: Learner) -> None:
    for gaps in ([2], [1], [2, 3]):
        learner.warp_loss(*with_gaps(gaps), 10, 1.0)
    learner.warp_loss(*with_gaps([2], dtype=torch.float32), 10, 1.0)
    learner.warp_loss(*no_rows(2), 10, 1.0)
    learner.warp_loss(*with_gaps([0.5], [0.5]), 10, 1.0)
    learner.warp_loss(*with_gaps([0.5], [2]), 10, 1.0)
    learner.warp_loss(*with_gaps([0.5, 2, 2], [2, -1, 2]), 10, 1.0)
    learner.warp_loss(floats([1, 4]), floats([[-1, 2], [2, 3.5]]), 10, 1.0)
