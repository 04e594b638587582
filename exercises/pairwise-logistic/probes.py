"""Small calls that each test one part of the statement. If two of one size fail, the learner sees the earlier."""

import torch
from inputs import CLOSE_GRADES, scores_for, with_margin

from grader.checks import FLOATS, SOFTPLUS_SLACK, Learner, floats, ids, probe


@probe
def tables(learner: Learner) -> None:
    for grades in ([2, 1], [1, 2], [1, 1], [1, 0], [1, -1], [1, -3], [2, 3, 1], [2, 1, 2], [1], []):
        learner.preference_pairs(floats(grades))
    for close in (ids([2, 1]), *CLOSE_GRADES):
        learner.preference_pairs(close)


@probe
def one_pair(learner: Learner) -> None:
    """The reduction plays no part."""
    for x in (1, -2, 0.3, 0, -7, 7, -19, 19):
        learner.pairwise_logistic_loss(*with_margin(x))
    learner.pairwise_logistic_loss(*with_margin(1)).upstream(3)
    for grades in ([1, 2], [4, 1], [1, 0], [1, -1], [-2, -3]):
        learner.pairwise_logistic_loss(floats(grades), floats([1, 0]))
    for scores in ([3, 2], [1, 1], [-1, -3]):
        learner.pairwise_logistic_loss(floats([2, 1]), floats(scores))
    learner.pairwise_logistic_loss(*with_margin(1, torch.float32))
    for dtype in FLOATS:
        learner.pairwise_logistic_loss(ids([2, 1]), floats([1, 0], dtype))
    for close in CLOSE_GRADES:
        learner.pairwise_logistic_loss(close, scores_for(close, [1, 0]))
    learner.pairwise_logistic_loss(CLOSE_GRADES[0], floats([1, 0], torch.float32))


@probe
def several_pairs(learner: Learner) -> None:
    """With equal scores the form of a term plays no part."""
    for grades, scores in (
        ([2, 1, 1], [1, 0, 0]),
        ([2, 2, 1], [3, 1, 0]),
        ([3, 2, 1], [0, 0, 0]),
        ([3, 2, 1], [3, 1, 0]),
        ([1, 3, 2, 1], [0.5, 2, -1, 1]),
    ):
        learner.pairwise_logistic_loss(floats(grades), floats(scores))


@probe
def edges(learner: Learner) -> None:
    for grades, scores in (([1, 1], [1, 0]), ([1, 1], [0, 0]), ([1], [2]), ([], [])):
        learner.pairwise_logistic_loss(floats(grades), floats(scores))
    learner.pairwise_logistic_loss(floats([1, 1], torch.float32), floats([1, 0], torch.float32))
    for x in (-95, 95, -800, 800, -1e6, 1e6):
        learner.pairwise_logistic_loss(*with_margin(x)).within(absolute=SOFTPLUS_SLACK)
    for x in (-95, 95):
        learner.pairwise_logistic_loss(*with_margin(x, torch.float32))
    learner.pairwise_logistic_loss(floats([1, 1]), floats([800, 0])).within(absolute=SOFTPLUS_SLACK)
    learner.pairwise_logistic_loss(floats([2, 1]), floats([1001, 1000])).within(relative=1e-10)
