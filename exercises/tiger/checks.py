import itertools

import oracle
import torch
from inputs import LARGEST, Shape, draw_clear, draw_coded, draw_quarters, example, no_codes
from torch import Tensor

from grader.checks import FLOATS, Draw, Learner, Tier, check, contract, floats, ids

SMALL_AND_SQUARE = ((1, 3, 4, 2), (4, 1, 3, 2), (4, 3, 1, 2), (4, 2, 3, 1), (1, 1, 1, 1), (3, 3, 3, 3), (2, 5, 2, 7))


def draw_shape(draw: Draw) -> Shape:
    return draw.size(7, 9), draw.size(3, 4), draw.size(5, 6), 2


def draw_colliding(draw: Draw, _: torch.dtype = torch.float64) -> tuple[Tensor]:
    return (draw.ids(2, draw.size(20, 24), draw.size(2, 3)),)


def draw_problem(draw: Draw, dtype: torch.dtype = torch.float64) -> tuple[Tensor, Tensor, Tensor, float]:
    return *draw_coded(draw, draw_shape(draw), dtype), draw.number(0.3, 0.9)


codes_contract = contract(
    "semantic_codes",
    lambda draw, dtype: draw_clear(draw, draw_shape(draw), dtype),
    tiny=(
        (floats([[5, 2], [1, 5]]), example()[1]),
        (floats([[1, 5], [4, 1]]), floats([[[0, 4], [4, 0]], [[2, -1], [1, 1]]])),
    ),
)
collision_contract = contract(
    "add_collision_token", draw_colliding, tiny=((ids([[1, 2], [1, 2]]),), (ids([[1, 2], [3, 0]]),))
)
loss_contract = contract(
    "quantization_loss",
    draw_problem,
    tiny=(
        (floats([[5, 2], [1, 5]]), example()[1], ids([[1, 0], [0, 0]]), 0.5),
        (floats([[1, 3], [4, 1]]), floats([[[0, 2], [3, 0]], [[2, -1], [1, 2]]]), ids([[0, 1], [1, 1]]), 2.0),
    ),
)


@check(Tier.T0)
def no_latents(learner: Learner) -> None:
    """An empty batch gives int64 [0, L]."""
    for dtype in FLOATS:
        learner.semantic_codes(torch.zeros(0, 2, dtype=dtype), torch.ones(3, 4, 2, dtype=dtype))


@check(Tier.T1)
def nearest_by_hand(learner: Learner) -> None:
    """A code is the index of the codeword at the least Euclidean distance."""
    learner.semantic_codes(floats([[1, 1]]), floats([[[4, 4], [4, 1], [3, 3], [-2, 0]]])).matches(
        [[2]], "The squared distances from (1, 1) are 18, 9, 8 and 10."
    )


@check(Tier.T1)
def residual_by_hand(learner: Learner) -> None:
    """The next level quantizes what is left over."""
    learner.semantic_codes(*example()).matches(
        [[1, 0]], "From (5, 2) the squared distances are 29 and 5. That leaves (1, 2), from which they are 1 and 10."
    )


@check(Tier.T1)
def tie_by_hand(learner: Learner) -> None:
    """The lowest index wins a tie."""
    for dtype, sign in itertools.product(FLOATS, (1, -1)):
        learner.semantic_codes(sign * floats([[1]], dtype), sign * floats([[[3], [0.5], [1.5], [0.5]]], dtype)).matches(
            [[1]], "The distances are 2, ½, ½ and ½, and the first of the least has index 1."
        )


@check(Tier.T2)
def scalar_search(learner: Learner, draw: Draw) -> None:
    """The codes agree with a search made one number at a time."""
    for dtype, scale in itertools.product(FLOATS, (0.5, 10)):
        learner.semantic_codes(*draw_clear(draw, (8, 3, 5, 4), dtype, scale=scale)).follows(oracle.codes)


@check(Tier.T2)
def exact_ties(learner: Learner, draw: Draw) -> None:
    """Ties go to the lowest index at every level, in small and large codebooks."""
    for dtype, shape in itertools.product(FLOATS, ((12, 3, 6, 2), (3, 2, 70, 2))):
        learner.semantic_codes(*draw_quarters(draw, shape, dtype)).follows(oracle.codes)


@check(Tier.T2)
def perfect_matches(learner: Learner) -> None:
    """A latent, a residual or a codeword may be zero, and rows may repeat."""
    codebooks = floats([[[2, 1], [0, 0], [-1, 3]], [[1, 1], [0.5, 0], [3, 0]], [[1, 0], [2, 2], [-0.5, 0]]])
    for latents in ([[2, 1]], [[0, 0]], [[-1, 3], [0, 0], [-1, 3], [2, 1]]):
        learner.semantic_codes(floats(latents), codebooks).follows(oracle.codes)


@check(Tier.T2)
def near_and_far(learner: Learner, draw: Draw) -> None:
    """The nearest codeword wins when it is only a little nearer, and when all are far away."""
    for dtype in FLOATS:
        learner.semantic_codes(floats([[9.002], [8.998]], dtype), floats([[[8.5], [9.5]]], dtype)).matches([[1], [0]])
        learner.semantic_codes(floats([[0.04]], dtype), floats([[[0], [1], [2], [0.045]]], dtype)).matches([[3]])
        learner.semantic_codes(*draw_clear(draw, (4, 5, 4, 40), dtype, scale=2, apart=8))


@check(Tier.T2)
def codes_small_and_square(learner: Learner, draw: Draw) -> None:
    """Any of B, L, K and D may be 1, or equal to the others."""
    for shape in SMALL_AND_SQUARE:
        learner.semantic_codes(*draw_clear(draw, shape)).follows(oracle.codes)


@check(Tier.T2)
def codes_large(learner: Learner, draw: Draw) -> None:
    """Large batches, many levels, large codebooks and wide latents work."""
    size = draw.size(1030, 1060)
    for shape in ((size, 1, 2, 2), (30, 2, 30, 3), (3, 34, 3, 3), (6, 1, 3, 300)):
        learner.semantic_codes(*draw_clear(draw, shape))
    codebooks = draw.floats(1, size, 2)
    codebooks[0, [3, 300, -2, -1]] = floats([[-5, 5], [5, -5], [-5, 5], [5, 5]])
    learner.semantic_codes(floats([[4, 5], [4, -5], [-4, 5]]), codebooks).matches([[size - 1], [300], [3]])


@check(Tier.T0)
def no_rows(learner: Learner) -> None:
    """An empty batch gives int64 [0, L + 1]."""
    for levels in (1, 3):
        learner.add_collision_token(no_codes(levels))


@check(Tier.T1)
def collisions_by_hand(learner: Learner) -> None:
    """The new column counts the earlier rows with the same codes."""
    learner.add_collision_token(ids([[1, 0], [0, 1], [1, 0], [1, 1], [1, 0]])).matches(
        [[1, 0, 0], [0, 1, 0], [1, 0, 1], [1, 1, 0], [1, 0, 2]],
        "Rows 0, 2 and 4 share (1, 0), and get 0, 1 and 2. The other two are the first of their kind.",
    )


@check(Tier.T2)
def counted_rows(learner: Learner, draw: Draw) -> None:
    """The tokens agree with a plain count, for one row, one level, no collisions or nothing else."""
    for codes in (
        *draw_colliding(draw),
        draw.ids(3, 1, 3),
        draw.ids(3, 9, 1),
        draw.ids(3, 1, 1),
        draw.permutation(8).view(4, 2),
        ids([[0, 0, 0]] * 3),
        ids([[2, 0, 1], [0, 1, 2], [2, 0, 1]]),
    ):
        learner.add_collision_token(codes).follows(oracle.unique_ids)


@check(Tier.T2)
def lookalike_rows(learner: Learner) -> None:
    """Rows collide only if every code is equal, not if their digits, sums or packed forms are."""
    learner.add_collision_token(ids([[1, 11], [11, 1], [1, 23], [12, 3], [2, 2], [0, 4], [1, 4], [1, 11]]))
    usual = [*(2**power for power in (4, 7, 8, 9, 10, 12, 16, 20, 31, 32)), *(10**power for power in range(1, 10))]
    for bases in ([*usual, 31, 257, 10_007, 100_003, 1_000_003, 10**9 + 7], [7]):
        rows = [[0, 1], [1, 0], *([0, base] for base in bases), *([base, 0] for base in bases)]
        learner.add_collision_token(ids(rows)).follows(oracle.unique_ids)
    wide = torch.eye(70, dtype=torch.int64)[[0, 1, 2, 35, 67, 68, 69, 0, 69]]
    learner.add_collision_token(wide).follows(oracle.unique_ids)


@check(Tier.T2)
def huge_codes(learner: Learner, draw: Draw) -> None:
    """Codes of any size stay exact."""
    # Codes that become equal if they are turned into floats or narrower integers, or taken modulo a usual number.
    neighbours = [0, 2**24, 2**24 + 1, 2**53, 2**53 + 1, LARGEST - 1, LARGEST, LARGEST]
    moduli = [2**16, 2**31 - 1, 2**32, 2**61 - 1, 998_244_353, 10**9 + 7, 10**9 + 9]
    learner.add_collision_token(ids([[code] for code in neighbours + moduli])).follows(oracle.unique_ids)
    # Any weighted sum that wraps at 64 bits has only four values on the first set of rows.
    corners = ids(list(itertools.product((0, 1), repeat=3)))
    for codes in (corners * 2**62, corners + LARGEST - 1, corners * ids([1, 2**32 - 1, 2**32 - 1])):
        learner.add_collision_token(codes[draw.permutation(12) % 8]).follows(oracle.unique_ids)


@check(Tier.T2)
def many_collisions(learner: Learner, draw: Draw) -> None:
    """Hundreds of rows may share their codes, or differ."""
    # No more than this, so that comparing each pair of rows in a Python loop has time to spare.
    codes = ids([[3, 1]] * 257 + [[1, 3]] * 3)
    learner.add_collision_token(codes[draw.permutation(len(codes))])
    different = torch.cartesian_prod(draw.permutation(17), draw.permutation(16))[:258]
    learner.add_collision_token(torch.cat([different, different[[0, -1]]]))


@check(Tier.T0)
def empty_batch(learner: Learner) -> None:
    """An empty batch gives a loss of 0, and both floating inputs get a gradient."""
    for dtype, beta in zip(FLOATS, (0.25, 0.0), strict=True):
        latents, codebooks = example(dtype)
        learner.quantization_loss(latents[:0], codebooks, no_codes(2)).matches(0)
        learner.quantization_loss(latents[:0], codebooks, no_codes(2), beta).matches(0)


@check(Tier.T1)
def one_level(learner: Learner) -> None:
    """The codeword moves towards the latent, and the latent, beta times as much, towards the codeword."""
    learner.quantization_loss(floats([[3]]), floats([[[1]]]), ids([[0]])).matches(
        5, "r − e = 2, and 4 + 0.25 · 4 = 5."
    ).has_gradients(
        "The latent's gradient is 0.25 · 2 · 2 = 1, and the codeword's is −2 · 2 = −4.",
        latents=[[1]],
        codebooks=[[[-4]]],
    )


@check(Tier.T1)
def two_levels(learner: Learner) -> None:
    """The levels add up, and no gradient flows back from one codebook to the one before."""
    learner.quantization_loss(*example(), ids([[1, 0]])).matches(
        7.5, "r − e is (1, 2) and then (0, 1), and 1.25 · (5 + 1) = 7.5."
    ).has_gradients(
        "The latent's gradient is 0.25 · 2 · (1, 3), and each chosen codeword's is −2 times its own r − e.",
        latents=[[0.5, 1.5]],
        codebooks=[[[0, 0], [-2, -4]], [[0, -2], [0, 0]]],
    )


@check(Tier.T1)
def mean_over_rows(learner: Learner) -> None:
    """The loss is a mean over the rows, with the codes given, nearest or not."""
    learner.quantization_loss(floats([[3], [0]]), floats([[[0], [1]]]), ids([[1], [1]]), beta=0.5).matches(
        3.75, "Both rows use the codeword 1, so r − e is 2 and −1. 1.5 · (4 + 1) / 2 = 3.75."
    )


@check(Tier.T2)
def analytic_gradients(learner: Learner, draw: Draw) -> None:
    """The loss and both gradients agree with the formulas, worked out one number at a time."""
    for dtype in FLOATS:
        latents, codebooks, codes, beta = draw_problem(draw, dtype)
        of_latents, of_codebooks = oracle.gradients(latents.tolist(), codebooks.tolist(), codes.tolist(), beta)
        learner.quantization_loss(latents, codebooks, codes, beta).follows(oracle.loss).has_gradients(
            latents=of_latents, codebooks=of_codebooks
        )


@check(Tier.T2)
def any_beta(learner: Learner, draw: Draw) -> None:
    """Beta may be 0, tiny, whole or large, and is 0.25 when left out."""
    problem = draw_coded(draw, (3, 2, 3, 2))
    for beta in (0.0, 0, 1e-9, 1, 300.3):
        learner.quantization_loss(*problem, beta=beta).follows(oracle.loss)
    learner.quantization_loss(*problem).follows(oracle.loss)
    learner.quantization_loss(*draw_coded(draw, (3, 2, 3, 2), torch.float32), 0.0).follows(oracle.loss)


@check(Tier.T2)
def repeated_codes(learner: Learner, draw: Draw) -> None:
    """Repeated codes and rows accumulate, and an unused codeword gets a gradient of zeros."""
    latents, codebooks = draw.floats(4, 3)[[0, 1, 0, 2, 3]], draw.floats(2, 4, 3)
    codes = ids([[0, 2], [2, 2], [0, 2], [0, 2], [0, 0]])
    learner.quantization_loss(latents, codebooks, codes).follows(oracle.loss)


@check(Tier.T2)
def zero_residuals(learner: Learner) -> None:
    """A perfect match, a zero latent and a zero codeword all have finite, right gradients."""
    for dtype in FLOATS:
        codebooks = floats([[[2, 1], [0, 0]], [[1, -1], [0, 0]]], dtype)
        for latents, codes in (
            ([[2, 1]], [[0, 0]]),
            ([[0, 0], [3, 0], [0, 0], [1, 2]], [[1, 1], [0, 0], [0, 1], [1, 1]]),
        ):
            learner.quantization_loss(floats(latents, dtype), codebooks, ids(codes)).follows(oracle.loss)


@check(Tier.T2)
def tiny_and_huge_errors(learner: Learner, draw: Draw) -> None:
    """The loss is a plain square, for tiny and for huge errors."""
    for dtype, scale in ((torch.float64, 1e-5), (torch.float64, 1e5), (torch.float32, 1e3)):
        learner.quantization_loss(*draw_coded(draw, (4, 2, 3, 3), dtype, scale=scale)).follows(oracle.loss)


@check(Tier.T2)
def loss_small_and_square(learner: Learner, draw: Draw) -> None:
    """Any of B, L, K and D may be 1, or equal to the others."""
    for shape in SMALL_AND_SQUARE:
        learner.quantization_loss(*draw_coded(draw, shape), 0.3).follows(oracle.loss)


@check(Tier.T2)
def loss_large(learner: Learner, draw: Draw) -> None:
    """Large batches, many levels, large codebooks and wide latents work."""
    size = draw.size(1030, 1060)
    for shape in ((size, 1, 3, 2), (2, 34, 2, 2), (2, 1, 2, size)):
        learner.quantization_loss(*draw_coded(draw, shape))
    learner.quantization_loss(draw.floats(2, 1), draw.floats(2, size, 1), ids([[size - 1, 0], [300, size - 2]]))
