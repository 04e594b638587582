"""Small calls that each test one part of the statement. If two of one size fail, the learner sees the earlier."""

import torch
from inputs import TAIL_SLACK, no_sequences, problem, with_scores

from grader.checks import Learner, ids, probe


@probe
def targets(learner: Learner) -> None:
    for sequences in (
        [[2, 3]],
        [[0, 3]],
        [[1, 3]],
        [[2, 2]],
        [[0, 0]],
        [[0, 2, 3]],
        [[2, 3], [4, 5]],
        [[0, 2, 3], [4, 5, 6]],
        [[0, 0, 0], [4, 5, 6]],
        [[2, 2**24 + 1]],
        [[2, 2**53 + 1]],
    ):
        learner.next_item_targets(ids(sequences))
    learner.next_item_targets(torch.zeros(0, 3, dtype=torch.int64))


@probe
def one_position(learner: Learner) -> None:
    """Neither padding nor the reduction plays a part."""
    learner.sasrec_loss(*problem([[[1]]], [[0], [2], [1]], [[1]], [[2]]))
    learner.sasrec_loss(*problem([[[1]]], [[0], [2], [2]], [[1]], [[1]]))
    learner.sasrec_loss(*problem([[[1]]], [[3], [2], [-1], [4]], [[2]], [[1]]))
    for scores in ((2, 1), (-1, -2), (0.3, 0.7), (0, 1), (1, 0), (0, 0)):
        learner.sasrec_loss(*with_scores(scores))
    learner.sasrec_loss(*with_scores((2, 1))).upstream(3)
    learner.sasrec_loss(*with_scores((2, 1), dtype=torch.float32))
    learner.sasrec_loss(*problem([[[1, 2]]], [[0, 0], [1, 1], [3, -1]], [[1]], [[2]]))


@probe
def reduction(learner: Learner) -> None:
    """No position is padding."""
    table = [[0], [1], [-2], [3], [2]]
    for hidden, positives, negatives in (
        ([[[1], [2]]], [[1, 3]], [[2, 4]]),
        ([[[1]], [[2]]], [[1], [3]], [[2], [4]]),
        ([[[1], [2]]], [[1, 1]], [[2, 2]]),
        ([[[1], [2], [-1]]], [[1, 3, 4]], [[2, 1, 2]]),
    ):
        learner.sasrec_loss(*problem(hidden, table, positives, negatives))


@probe
def padding(learner: Learner) -> None:
    """No score is extreme, or an unstable softplus would answer differently for each way of masking."""
    for hidden, row_zero, positives, negatives in (
        ([[[2]]], 0, [[0]], [[0]]),
        ([[[2]]], 3, [[0]], [[2]]),
        ([[[2], [1]]], 0, [[0, 1]], [[0, 2]]),
        ([[[2], [1]]], 0, [[0, 1]], [[2, 2]]),
        ([[[2], [1]]], 3, [[0, 1]], [[0, 2]]),
        ([[[2]], [[1]]], 0, [[0], [1]], [[0], [2]]),
        ([[[2], [1]], [[2], [-1]]], 0, [[0, 1], [1, 1]], [[0, 2], [2, 2]]),
    ):
        learner.sasrec_loss(*problem(hidden, [[row_zero], [2], [1]], positives, negatives))
    learner.sasrec_loss(*problem([[[2]]], [[0], [1]], [[0]], [[0]], torch.float32))
    learner.sasrec_loss(*no_sequences(2))


@probe
def tails(learner: Learner) -> None:
    for size in (7, -7, 19, -19, 95, -95, 800, -800, 1e6, -1e6):
        for scores in ((size, 1), (1, size)):
            learner.sasrec_loss(*with_scores(scores)).within(absolute=TAIL_SLACK if abs(size) > 20 else 0)
    for size in (95, -95):
        learner.sasrec_loss(*with_scores((size, size), dtype=torch.float32))
    learner.sasrec_loss(*problem([[[1000, 1000], [1, 0]]], [[1000, 1000], [2, 0], [1, 0]], [[0, 1]], [[0, 2]]))
