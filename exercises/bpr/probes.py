"""Small calls that each test one part of the statement. If two of one size fail, the learner sees the earlier."""

import torch
from inputs import HUGE, NO_TRIPLES, invalid_losses, invalid_masks, with_margins

from grader.checks import SOFTPLUS_SLACK, Learner, floats, ids, probe


@probe
def masks(learner: Learner) -> None:
    for history, user_ids in (
        ([[1, 0]], [0]),
        ([[0, 0]], [0]),
        ([[1, 1]], [0]),
        ([[0]], [0]),
        ([[1, 0]], [0, 0]),
        ([[0, 1, 1]], [0]),
        ([[1, 0], [0, 1]], [1]),
        ([[1, 0], [0, 1]], [0, 1]),
        ([[1, 0], [0, 1]], [1, 0]),
        ([[1, 0, 0], [0, 1, 0]], [0, 1]),
        ([[1, 0, 0], [0, 1, 0]], [0, 0, 1]),
        ([[1, 0, 0, 1], [0, 1, 0, 1], [0, 0, 1, 0]], [2, 0, 2, 1]),
        ([[1] + [0] * 64 + [1]], [0]),
        ([[1, 0]], []),
        ([[]], [0]),
    ):
        learner.eligible_negatives(torch.tensor(history) > 0, ids(user_ids))
    invalid_masks(learner)


@probe
def one_triple(learner: Learner) -> None:
    """Neither the reduction nor the prior plays a part."""
    triple = ids([[0, 0, 1]])
    learner.bpr_mf_loss(*with_margins(1), 0.0)
    learner.bpr_mf_loss(*with_margins(1))
    learner.bpr_mf_loss(*with_margins(1), 0.0).upstream(3)
    learner.bpr_mf_loss(*with_margins(1, dtype=torch.float32), 0.0)
    learner.bpr_mf_loss(floats([[2]]), floats([[1], [2]]), triple, 0.0)
    learner.bpr_mf_loss(floats([[1, 2]]), floats([[1, 1], [2, 0]]), triple, 0.0)
    learner.bpr_mf_loss(floats([[0.1, 0.7]]), floats([[0.3, -0.9], [0.2, 0.6]]), triple, 0.0)
    learner.bpr_mf_loss(floats([[3], [1]]), floats([[5], [2], [3]]), ids([[1, 2, 1]]), 0.0)
    learner.bpr_mf_loss(*with_margins(0), 0.0)
    learner.bpr_mf_loss(floats([[1, 1]]), floats([[2, 0], [0, 2]]), triple, 0.0)


@probe
def reduction(learner: Learner) -> None:
    """With margins of 0 the form of the margin plays no part either."""
    for w, h, triples in (
        ([[1]], [[1], [0]], [[0, 0, 1], [0, 0, 1]]),
        ([[1], [2]], [[1], [0]], [[0, 0, 1], [1, 1, 0]]),
        ([[0]], [[0], [0]], [[0, 0, 1], [0, 1, 0]]),
        ([[0, 0], [0, 0]], [[0, 0], [0, 0], [0, 0]], [[0, 0, 1], [0, 0, 1], [1, 0, 2], [0, 2, 1], [0, 1, 2]]),
        ([[1, 2], [2, -1]], [[1, 1], [2, 0], [0, 1]], [[0, 0, 1], [1, 1, 2], [1, 2, 0]]),
        ([[1, 2], [2, -1]], [[1, 1], [2, 0], [0, 1]], [[1, 0, 1], [0, 1, 2], [1, 2, 0], [1, 0, 1]]),
        ([[1, 2]], [[1, 1], [2, 0]], [[0, 0, 1]] * 1024 + [[0, 1, 0]] * 2),
    ):
        learner.bpr_mf_loss(floats(w), floats(h), ids(triples), 0.0)


@probe
def prior(learner: Learner) -> None:
    """With no triples, or with triples of zero rows, the data term plays no part."""
    for l2 in (0.5, 0.1):
        learner.bpr_mf_loss(floats([[2]]), floats([[3]]), NO_TRIPLES, l2)
    learner.bpr_mf_loss(floats([[2]]), floats([[3]]), NO_TRIPLES, 0.5).upstream(3)
    learner.bpr_mf_loss(floats([[1, 2], [3, -1]]), floats([[2, -2], [1, 1], [1, 4]]), NO_TRIPLES, 0.25)
    learner.bpr_mf_loss(floats([[0]]), floats([[0]]), NO_TRIPLES, 0.5)
    learner.bpr_mf_loss(floats([[0], [2]]), floats([[0], [3]]), NO_TRIPLES, 0.5)
    w, h = floats([[0, 0], [1, -2]]), floats([[0, 0], [0, 0], [3, 1]])
    learner.bpr_mf_loss(w, h, ids([[0, 0, 1]]), 0.5)
    learner.bpr_mf_loss(w, h, ids([[0, 0, 1], [0, 1, 0]]), 0.5)
    w, h = floats([[2]]), floats([[2], [1]])
    learner.bpr_mf_loss(w, h, ids([[0, 0, 1]]), 0.5)
    learner.bpr_mf_loss(w, h, ids([[0, 0, 1]]), 1e-9)
    learner.bpr_mf_loss(w, h, ids([[0, 0, 1]]), 2)
    learner.bpr_mf_loss(w, h, ids([[0, 0, 1], [0, 1, 0]]), 0.5)
    learner.bpr_mf_loss(floats([[1, 2], [3, -1]]), floats([[2, -2], [1, 1], [1, 4]]), ids([[0, 0, 1]]), 0.25)


@probe
def edges(learner: Learner) -> None:
    huge = HUGE[torch.float64]
    learner.bpr_mf_loss(floats([[2]]), floats([[3]]), NO_TRIPLES, 0.0)
    learner.bpr_mf_loss(floats([[2]]), floats([[3]]), NO_TRIPLES)
    learner.bpr_mf_loss(floats([[2]], torch.float32), floats([[3]], torch.float32), NO_TRIPLES, 0.0)
    learner.bpr_mf_loss(floats([[huge]]), floats([[huge]]), NO_TRIPLES, 0.0)
    learner.bpr_mf_loss(floats([[1], [huge]]), floats([[1], [0], [huge]]), ids([[0, 0, 1]]), 0.0)
    learner.bpr_mf_loss(floats([[0], [huge]]), floats([[0], [0], [huge]]), ids([[0, 0, 1]]), 0.0)
    learner.bpr_mf_loss(floats([[1, 0], [2, 1]]).T, floats([[1, 1], [2, 0]]), ids([[0, 0, 1]]), 0.5)
    for margin in (-7.0, 7, -19, 19):
        learner.bpr_mf_loss(*with_margins(margin), 0.0)
    for margin in (-95, 95, -800, 800, -1e6):
        learner.bpr_mf_loss(*with_margins(margin), 0.0).within(absolute=95 * SOFTPLUS_SLACK)
    for margin in (-95, 95):
        learner.bpr_mf_loss(*with_margins(margin, dtype=torch.float32), 0.0)
    invalid_losses(learner)
