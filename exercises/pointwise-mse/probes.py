"""Small calls that each test one part of the statement. If two of one size fail, the learner sees the earlier."""

import torch

from grader.checks import FLOATS, Learner, floats, ids, probe


@probe
def one_pair(learner: Learner) -> None:
    """The batch plays no part."""
    for w, h, pair in (
        ([[2]], [[1.5]], [0, 0]),
        ([[1, 2]], [[2, 1]], [0, 0]),
        ([[2]], [[-3]], [0, 0]),
        ([[4]], [[3]], [0, 0]),
        ([[1], [2]], [[3], [1]], [0, 1]),
        ([[1], [2]], [[2], [1], [3]], [1, 0]),
        ([[1e4]], [[-1e4]], [0, 0]),
    ):
        learner.predict_ratings(floats(w), floats(h), ids([pair]))
    learner.predict_ratings(floats([[2]]), floats([[1.5]]), ids([[0, 0]])).upstream(3)
    learner.predict_ratings(floats([[2]], torch.float32), floats([[1.5]], torch.float32), ids([[0, 0]]))


@probe
def several_pairs(learner: Learner) -> None:
    for w, h, pairs in (
        ([[2]], [[1.5]], [[0, 0], [0, 0]]),
        ([[1], [2]], [[2], [1.5]], [[1, 1], [0, 0]]),
        ([[1], [2]], [[2], [1.5]], [[0, 1], [0, 0], [1, 1]]),
        ([[1, 2], [2, 1]], [[1, 1], [2, 1]], [[0, 1], [1, 0]]),
        ([[1, 2], [2, -1]], [[1, 1], [2, 0], [-3, 4]], [[1, 2], [0, 1], [1, 2], [1, 0]]),
        ([[1.1, 0.7], [0.3, 1.9]], [[1.3, 0.9], [1.7, 0.6]], [[0, 0], [0, 1], [1, 1]]),
    ):
        learner.predict_ratings(floats(w), floats(h), ids(pairs))
    for dtype in FLOATS:
        learner.predict_ratings(floats([[1, 2]], dtype), floats([[2, 1]], dtype), ids([]).view(0, 2))


@probe
def one_rating(learner: Learner) -> None:
    """The reduction plays no part."""
    for y_true, y_pred in ((5, 2), (3, 3), (0, 2), (-1, 2), (-3, 2), (3.3, 2.9), (4, 7), (2, -1), (1, 1000)):
        learner.pointwise_mse_loss(floats([y_true]), floats([y_pred]))
    learner.pointwise_mse_loss(floats([5]), floats([2])).upstream(3)
    learner.pointwise_mse_loss(floats([5], torch.float32), floats([2], torch.float32))


@probe
def reduction(learner: Learner) -> None:
    """With errors of ±1, the form of a term plays no part either."""
    for y_true, y_pred in (([3, 3], [2, 2]), ([3, 2], [2, 3]), ([0, 4], [2, 3]), ([5, 1, 3], [3, 2, 4])):
        learner.pointwise_mse_loss(floats(y_true), floats(y_pred))
    for dtype in FLOATS:
        learner.pointwise_mse_loss(floats([], dtype), floats([], dtype))
