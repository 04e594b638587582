"""Small calls that each test one part of the statement. If two of one size fail, the learner sees the earlier."""

import torch
from inputs import example, no_codes

from grader.checks import Learner, floats, ids, probe


@probe
def one_codebook(learner: Learner) -> None:
    """The residual plays no part."""
    for latents, codebook in (
        ([[2]], [[0], [3]]),
        ([[2]], [[1], [5]]),
        ([[1]], [[3], [0.5], [-2]]),
        ([[1]], [[0], [2]]),
        ([[1]], [[2], [0]]),
        ([[1]], [[3]]),
        ([[1, 1]], [[4, 1], [3, 3]]),
        ([[1, 1]], [[3, 3], [3.5, 1]]),
        ([[1, 1]], [[4, -2], [2, 2]]),
        ([[1, 1]], [[5, 5], [1, 0]]),
        ([[1], [2], [6]], [[5], [0]]),
    ):
        learner.semantic_codes(floats(latents), floats([codebook]))
    learner.semantic_codes(floats([[2]], torch.float32), floats([[[0], [3]]], torch.float32))


@probe
def levels(learner: Learner) -> None:
    for latents, codebooks in (
        ([[5]], [[[0], [4]], [[1], [5]]]),
        ([[5]], [[[4], [0]], [[4], [1]]]),
        ([[5]], [[[0], [4]], [[-1], [1]]]),
        ([[7]], [[[0], [4]], [[2], [6]], [[5], [1]]]),
        ([[7]], [[[0], [4]], [[2], [6]], [[-1], [1]]]),
        ([[5], [-3]], [[[-4], [4]], [[-1], [1]], [[2], [0.5]]]),
    ):
        learner.semantic_codes(floats(latents), floats(codebooks))
    learner.semantic_codes(torch.zeros(0, 2, dtype=torch.float64), example()[1])


@probe
def collisions(learner: Learner) -> None:
    for codes in (
        [[5]],
        [[5], [5]],
        [[5], [3]],
        [[5], [5], [5]],
        [[5], [3], [5]],
        [[5], [5], [3], [3]],
        [[1, 2], [1, 2]],
        [[1, 2], [1, 3]],
        [[1, 2], [3, 2]],
        [[1, 2], [2, 1]],
        [[1, 3], [2, 2]],
        [[1, 23], [12, 3]],
        [[1, 0], [0, 10], [0, 256], [0, 1000], [0, 1024]],
        [[2**24], [2**24 + 1]],
        [[2**53], [2**53 + 1]],
    ):
        learner.add_collision_token(ids(codes))
    learner.add_collision_token(no_codes(2))


@probe
def one_term(learner: Learner) -> None:
    """With one row and one level, neither the mean nor the residual plays a part."""
    latent, codebook, code = floats([[3]]), floats([[[1]]]), ids([[0]])
    learner.quantization_loss(latent, codebook, code)
    for beta in (0.25, 0.0, 1.0, 2.0, 0.3):
        learner.quantization_loss(latent, codebook, code, beta)
    learner.quantization_loss(latent, codebook, code, 0.5).upstream(3)
    learner.quantization_loss(latent.float(), codebook.float(), code, 0.5)
    for latents, codewords in (([[1]], [[1]]), ([[0.1]], [[0.7]]), ([[3]], [[1], [2]]), ([[3, 1]], [[1, 2]])):
        learner.quantization_loss(floats(latents), floats([codewords]), code, 0.5)
    learner.quantization_loss(latent, floats([[[0], [1]]]), ids([[1]]), 0.5)


@probe
def rows_and_levels(learner: Learner) -> None:
    for latents, codebooks, codes in (
        ([[3], [3]], [[[1]]], [[0], [0]]),
        ([[3], [-2]], [[[1], [-1]]], [[0], [1]]),
        ([[7]], [[[4]], [[1]]], [[0, 0]]),
        ([[7]], [[[0]], [[1]]], [[0, 0]]),
        ([[4]], [[[4]], [[1]]], [[0, 0]]),
        ([[9]], [[[4]], [[2]], [[1]]], [[0, 0, 0]]),
        ([[7]], [[[0], [4]], [[2], [1]]], [[1, 0]]),
    ):
        learner.quantization_loss(floats(latents), floats(codebooks), ids(codes), 0.5)
    learner.quantization_loss(torch.zeros(0, 1, dtype=torch.float64), floats([[[1]]]), no_codes(1), 0.5)
