"""Small calls that each test one part of the statement. If two of one size fail, the learner sees the earlier."""

import torch
from inputs import FLOAT64, LONGEST, SHORTEST, between_floats, empty_batch, written

from grader.checks import SOFTPLUS_SLACK, Learner, floats, probe


@probe
def lengths(learner: Learner) -> None:
    """With one token on each side, the mask, the maximum and the sum play no part."""
    for query, document in (
        ([1, 0], [0.6, 0.8]),
        ([2, 0], [0.6, 0.8]),
        ([1, 0], [3, 4]),
        ([2, 0], [-3, 4]),
        ([0.125, 0], [0.3, 0.4]),
    ):
        learner.maxsim(*written([query], [document], [1]))
    learner.maxsim(*written([[2, 0]], [[3, 4]], [1])).upstream(3)
    learner.maxsim(*written([[2, 0]], [[3, 4]], [1], torch.float32))
    for length, slack in ((SHORTEST, 1e-6), (2, 2e-8), (LONGEST, 2e-8)):
        learner.maxsim(*between_floats(length)).frozen().within(absolute=slack, relative=FLOAT64)


@probe
def reductions(learner: Learner) -> None:
    """Every token is kept and has unit length."""
    for query, document in (
        ([[1, 0]], [[0.6, 0.8], [0.8, -0.6]]),
        ([[1, 0]], [[0.6, 0.8], [-0.8, 0.6]]),
        ([[1, 0]], [[0, 1], [-0.8, 0.6]]),
        ([[1, 0], [0, 1]], [[0.6, 0.8]]),
        ([[1, 0], [0, 1]], [[0.6, 0.8], [-0.8, 0.6], [0.8, -0.6]]),
        ([[1, 0]] * 32 + [[0, 1]], [[0.6, 0.8]]),
    ):
        learner.maxsim(*written(query, document, [1] * len(document)))
    learner.maxsim(*written([[1, 0]], [[0.6, 0.8], [0.6, -0.8]], [1, 1])).frozen()
    learner.maxsim(*written([[1, 0]], [[0.6, 0.8], [2, 5]], [1, 1]))


@probe
def masks(learner: Learner) -> None:
    for document, mask in (
        ([[0.6, 0.8], [0.8, 0.6]], [1, 0]),
        ([[0.8, 0.6], [0.6, 0.8]], [0, 1]),
        ([[-0.6, 0.8], [0.8, 0.6]], [1, 0]),
        ([[-0.28, 0.96], [0.28, 0.96]], [1, 0]),
        ([[0.6, 0.8], [0, 0]], [1, 0]),
        ([[-0.6, 0.8], [0, 0]], [1, 0]),
        ([[0.6, 0.8], [1e6, 0]], [1, 0]),
    ):
        learner.maxsim(*written([[1, 0]], document, mask))
    learner.maxsim(*written([[1, 0], [0, 1]], [[0.6, 0.8], [0.8, 0.6]], [1, 0]))


@probe
def batches(learner: Learner) -> None:
    queries, documents = floats([[[1, 0]], [[0, 1]]]), floats([[[0.6, 0.8], [0.8, 0.6]], [[0.28, 0.96], [0.8, 0.6]]])
    for mask in ([[1, 1], [1, 1]], [[1, 0], [0, 1]], [[1, 1], [0, 1]]):
        learner.maxsim(queries, documents, torch.tensor(mask) > 0)
    learner.maxsim(*empty_batch())


@probe
def one_pair(learner: Learner) -> None:
    """The reduction plays no part."""
    for positive, negative in ((2, 1), (1, 0), (0, 2), (1, 1), (0, 0), (0.3, 0.7), (7, 0), (0, 7), (0, 19), (19, 0)):
        learner.colbert_loss(floats([positive]), floats([negative]))
    learner.colbert_loss(floats([2]), floats([1])).upstream(3)
    for positive, negative in ((2, 1), (0, 95), (95, 0)):
        learner.colbert_loss(floats([positive], torch.float32), floats([negative], torch.float32))
    for positive, negative in ((0, 95), (95, 0), (0, 800), (800, 0), (0, 1e6), (801, 800), (-800, -801)):
        learner.colbert_loss(floats([positive]), floats([negative])).within(absolute=SOFTPLUS_SLACK)


@probe
def reduction(learner: Learner) -> None:
    """With scores of 0 the form of a pair's loss plays no part either."""
    for positives, negatives in (([0, 0], [0, 0]), ([2, 0], [1, 2]), ([2, 0, 1], [1, 2, -2]), ([], [])):
        learner.colbert_loss(floats(positives), floats(negatives))
