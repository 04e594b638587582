import math

import oracle
import torch
from inputs import FLOAT64, LONGEST, SHORTEST, Match, between_floats, draw_match, empty_batch, with_length, written
from torch import Tensor

from grader.checks import FLOATS, SOFTPLUS_SLACK, Draw, Learner, Tier, check, contract, floats


def draw_ordinary(draw: Draw, dtype: torch.dtype = torch.float64) -> Match:
    return draw_match(draw, (draw.size(3, 4), draw.size(5, 6), draw.size(7, 8), draw.size(2, 4)), dtype)


def draw_scores(draw: Draw, dtype: torch.dtype = torch.float64) -> tuple[Tensor, Tensor]:
    """Every difference is within ±10."""
    count = draw.size(5, 11)
    return draw.floats(count, dtype=dtype, scale=5), draw.floats(count, dtype=dtype, scale=5)


maxsim_contract = contract(
    "maxsim",
    draw_ordinary,
    tiny=(
        written([[1, 0], [0, 2]], [[3, 4], [4, -3]], [1, 0]),
        written([[0, -1], [2, 0]], [[-3, 4], [4, 3]], [0, 1]),
    ),
)
loss_contract = contract(
    "colbert_loss", draw_scores, tiny=((floats([2, 0]), floats([1, 2])), (floats([0, 3]), floats([1, 1])))
)


@check(Tier.T0)
def no_queries(learner: Learner) -> None:
    """An empty batch gives no scores, and both inputs get a gradient."""
    for dtype in FLOATS:
        learner.maxsim(*empty_batch(dtype))


@check(Tier.T1)
def one_pair_of_tokens(learner: Learner) -> None:
    """Two tokens score their cosine, and the gradient only turns them."""
    learner.maxsim(*written([[2, 0]], [[3, 4]], [1])).matches(
        [0.6], "The unit tokens are q = (1, 0) and d = (0.6, 0.8), and q · d = 0.6."
    ).has_gradients(
        "The query's gradient is (d − 0.6 q) / 2 = (0, 0.4), and the document's is (q − 0.6 d) / 5 = (0.128, −0.096).",
        queries=[[[0, 0.4]]],
        documents=[[[0.128, -0.096]]],
    )


@check(Tier.T1)
def best_matches_are_summed(learner: Learner) -> None:
    """Each query token takes its best match, and these are summed."""
    learner.maxsim(*written([[2, 0], [0, 1]], [[3, 4], [1, 0], [-4, 3]], [1, 1, 1])).matches(
        [1.8], "The first query token's cosines are 0.6, 1 and −0.8, and the second's 0.8, 0 and 0.6. 1 + 0.8 = 1.8."
    )


@check(Tier.T1)
def masked_token_by_hand(learner: Learner) -> None:
    """A masked token loses even to a negative similarity."""
    learner.maxsim(*written([[2, 0], [0, -1]], [[3, 4], [1, 0], [-4, 3]], [1, 0, 1])).matches(
        [0],
        "The kept cosines are 0.6 and −0.8 for the first query token, and −0.8 and −0.6 for the second. 0.6 − 0.6 = 0.",
    )


@check(Tier.T1)
def right_angle(learner: Learner) -> None:
    """A kept token with a similarity of exactly 0 can be the best match."""
    learner.maxsim(*written([[2, 0]], [[-3, 4], [0, 4], [1, 0]], [1, 1, 0])).matches(
        [0], "The kept cosines are −0.6 and 0, so q = (1, 0) picks d = (0, 1)."
    ).has_gradients(
        "The query's gradient is d / 2, and that token's is q / 4.",
        queries=[[[0, 0.5]]],
        documents=[[[0, 0], [0.25, 0], [0, 0]]],
    )


@check(Tier.T2)
def scalar_cosines(learner: Learner, draw: Draw) -> None:
    """The scores agree with cosines worked out one number at a time."""
    for dtype in FLOATS:
        learner.maxsim(*draw_ordinary(draw, dtype)).follows(oracle.scores)


@check(Tier.T2)
def token_differences(learner: Learner, draw: Draw) -> None:
    """Both inputs' gradients agree with central differences."""
    learner.maxsim(*draw_match(draw, (1, 2, 3, 3))).follows(oracle.scores, slopes=True)


@check(Tier.T2)
def negative_similarities(learner: Learner, draw: Draw) -> None:
    """A best match may be negative, down to −1, while a masked token matches perfectly."""
    mask = torch.tensor([[0, 1, 0, 1, 1], [0, 1, 0, 0, 0]]) > 0
    for dtype in FLOATS:
        queries, documents, _ = draw_match(draw, (2, 2, 3, 3), dtype, share=1, opposed=True)
        queries[1, 0] = -documents[1, 0]
        documents = torch.cat([queries[:, :1], documents[:, :1], queries[:, 1:], documents[:, 1:]], dim=1)
        for length, filling in ((1, documents), (LONGEST, 5e5 * documents), (1, 0)):
            filled = torch.where(mask[:, :, None], with_length(documents, length), filling)
            learner.maxsim(with_length(queries, length), filled, mask).follows(oracle.scores)
    learner.maxsim(*draw_match(draw, (2, 2, 3, 2), share=1, opposed=True))


@check(Tier.T2)
def masked_tokens(learner: Learner, draw: Draw) -> None:
    """A masked token may be anywhere, all zeros, tiny, huge or a copy of a kept one. Its gradient is 0."""
    for dtype in FLOATS:
        queries, documents, _ = draw_match(draw, (4, 2, 2, 3), dtype, share=1)
        # Each row keeps one copy of each of its two tokens.
        documents = documents.repeat(1, 2, 1)
        mask = torch.tensor([[0, 1, 1, 0], [1, 0, 0, 1], [0, 0, 1, 1], [1, 1, 0, 0]]) > 0
        for filling in (0, 1e-9, 1e6 * queries[:, :1].sign(), documents):
            filled = torch.where(mask[:, :, None], documents, filling)
            learner.maxsim(queries, filled, mask).follows(oracle.scores)


@check(Tier.T2)
def token_lengths(learner: Learner, draw: Draw) -> None:
    """Only a token's direction counts, at any length from 0.1 to 1000."""
    for dtype in FLOATS:
        queries, documents, mask = draw_match(draw, (3, 2, 4, 3), dtype)
        scores = oracle.scores(queries.tolist(), documents.tolist(), mask.tolist())
        mixed = floats([[SHORTEST], [LONGEST], [LONGEST], [SHORTEST]], dtype)
        for q, d in ((SHORTEST, SHORTEST), (LONGEST, LONGEST), (mixed[:2], mixed)):
            learner.maxsim(with_length(queries, q), with_length(documents, d), mask).matches(scores).within(
                # At a length of 0.1, an epsilon under the root tilts each gradient by 1e-5 for each use of the token.
                absolute=1e-4
            )


@check(Tier.T2)
def ties_and_repeats(learner: Learner, draw: Draw) -> None:
    """Equal best matches count once, and a repeated query token counts each time."""
    queries, documents, mask = draw_match(draw, (2, 2, 3, 3))
    scores = floats(oracle.scores(queries.tolist(), documents.tolist(), mask.tolist()))
    learner.maxsim(queries, documents.repeat(1, 3, 1), mask.repeat(1, 3)).frozen().matches(scores)
    learner.maxsim(queries.repeat_interleave(3, dim=1), documents, mask).matches(3 * scores)


@check(Tier.T2)
def narrow_win(learner: Learner) -> None:
    """The best match gets the whole gradient, however narrowly it wins."""
    best, second = [300, 400], [300, -400.002]
    for document in ([best, second], [second, best]):
        learner.maxsim(*written([[1, 0]], document, [1, 1])).follows(oracle.scores)


@check(Tier.T2)
def nearly_parallel(learner: Learner) -> None:
    """A cosine just short of ±1 still has its gradient."""
    for sign in (1, -1):
        learner.maxsim(*written([[1, 0]], [[sign, 3e-4]], [1])).follows(oracle.scores)


@check(Tier.T2)
def round_entries(learner: Learner) -> None:
    """No token is taken for padding because of its entries."""
    for token in ([1, -1, 0], [0, 0, 2], [-1, -1, -1], [1, 1, 1]):
        learner.maxsim(*written([token, [2, 1, 4]], [[3, 1, 2], token], [1, 1]))


@check(Tier.T2)
def small_and_square(learner: Learner, draw: Draw) -> None:
    """Any of B, Q, L and D may be 1, or equal to the others."""
    for shape in ((1, 3, 4, 2), (3, 1, 4, 2), (3, 4, 1, 2), (1, 1, 1, 2), (4, 4, 4, 4), (2, 3, 3, 5)):
        learner.maxsim(*draw_match(draw, shape)).follows(oracle.scores)
    queries, documents = floats([[[2], [-1], [3]], [[1], [2], [1]]]), floats([[[3], [-2]], [[-1], [2]]])
    learner.maxsim(queries, documents, torch.tensor([[1, 1], [1, 0]]) > 0).matches([3, -3])


@check(Tier.T2)
def large_sizes(learner: Learner, draw: Draw) -> None:
    """Large batches, long queries, long documents and wide tokens work."""
    size = draw.size(1030, 1060)
    learner.maxsim(*draw_match(draw, (size, 1, 2, 2), share=0))
    for shape in ((70, 1, 3, 2), (1, 260, 2, 3), (1, 1, 2, size)):
        learner.maxsim(*draw_match(draw, shape, share=1))
    queries, documents, mask = draw_match(draw, (1, 1, size, 8), share=1, opposed=True)
    # The last token is the only kept one with a positive similarity.
    documents[0, -1] *= -1
    documents[0, [0, 100, -2]], mask[0, [0, 100, -2]] = queries[0, 0], False
    learner.maxsim(queries, documents, mask)


@check(Tier.T2)
def float64_precision(learner: Learner, draw: Draw) -> None:
    """In float64, nothing but an epsilon of up to 1e-8 in the length moves a score."""
    for length, slack in ((SHORTEST, 1e-6), (2, 2e-8)):
        learner.maxsim(*between_floats(length)).frozen().follows(oracle.scores).within(absolute=slack, relative=FLOAT64)
    # For two nearly opposite query tokens, the errors from an epsilon cancel, but those from rounding do not.
    queries, documents, mask = draw_match(draw, (8, 1, 1, 3))
    opposites = torch.cat([queries, draw.floats(8, 1, 3, scale=1e-3) - queries], dim=1)
    queries = with_length(opposites, 900 + draw.floats(8, 2, 1, scale=90))
    learner.maxsim(queries, with_length(documents, LONGEST), mask).follows(oracle.scores).within(
        absolute=1e-9, relative=FLOAT64
    )


@check(Tier.T0)
def no_pairs(learner: Learner) -> None:
    """An empty batch gives a loss of 0, and both inputs get a gradient."""
    for dtype in FLOATS:
        learner.colbert_loss(floats([], dtype), floats([], dtype)).matches(0)


@check(Tier.T1)
def one_pair(learner: Learner) -> None:
    """One pair costs −log of the positive's share of the softmax."""
    learner.colbert_loss(floats([2]), floats([1])).matches(
        math.log(1 + math.exp(-1)), "e² / (e² + e¹) = 0.731059, and −log 0.731059 = 0.313262."
    )


@check(Tier.T1)
def mean_over_pairs(learner: Learner) -> None:
    """The loss is a mean over the pairs."""
    learner.colbert_loss(floats([2, 0]), floats([1, 2])).matches(
        (math.log(1 + math.exp(-1)) + math.log(1 + math.exp(2))) / 2,
        "softplus(1 − 2) = 0.313262 and softplus(2 − 0) = 2.126928. Their mean is 1.220095.",
    )


@check(Tier.T1)
def equal_scores(learner: Learner) -> None:
    """Equal scores cost log 2, and have slopes of ∓½."""
    for score in (3, 0):
        learner.colbert_loss(floats([score]), floats([score])).matches(
            math.log(2), "Each document has half of the softmax, and −log ½ = 0.693147."
        ).has_gradients(
            "The slopes are ½ − 1 for the positive and ½ for the negative.",
            positive_scores=[-0.5],
            negative_scores=[0.5],
        )


@check(Tier.T2)
def scalar_softmax(learner: Learner, draw: Draw) -> None:
    """The loss agrees with a softmax worked out one pair at a time."""
    for dtype in FLOATS:
        learner.colbert_loss(*draw_scores(draw, dtype)).follows(oracle.loss)


@check(Tier.T2)
def score_differences(learner: Learner, draw: Draw) -> None:
    """Both inputs' gradients agree with central differences."""
    learner.colbert_loss(draw.floats(3, scale=3), draw.floats(3, scale=3)).follows(oracle.loss, slopes=True)


@check(Tier.T2)
def batch_sizes(learner: Learner, draw: Draw) -> None:
    """No batch is special: two pairs, repeated pairs, some ties, or over a thousand pairs."""
    positives, negatives = draw_scores(draw)
    learner.colbert_loss(positives[:2], negatives[:2]).follows(oracle.loss)
    rows = [0, 1, 0, 2, 0]
    learner.colbert_loss(positives[rows], negatives[rows]).follows(oracle.loss)
    learner.colbert_loss(positives, torch.cat([positives[:2], negatives[2:]])).follows(oracle.loss)
    count = draw.size(1030, 1060)
    learner.colbert_loss(draw.floats(count, scale=5), draw.floats(count, scale=5))


@check(Tier.T2)
def shifted_scores(learner: Learner, draw: Draw) -> None:
    """Only the difference within a pair counts, however large both scores are."""
    for dtype, size in zip(FLOATS, (2000, 120), strict=True):
        positives, negatives = draw.floats(3, dtype=dtype, scale=3), draw.floats(3, dtype=dtype, scale=3)
        shifts = floats([size, -size, 0], dtype)
        learner.colbert_loss(positives + shifts, negatives + shifts).follows(oracle.loss).within(
            # logsumexp(s⁺, s⁻) − s⁺ is right, but rounds at the size of the scores.
            absolute=2 * size * torch.finfo(dtype).eps
        )


@check(Tier.T2)
def extreme_differences(learner: Learner, draw: Draw) -> None:
    """Tiny, large and extreme differences give finite, right values and gradients."""
    tiny, large = draw.number(1e-9, 1e-8), draw.number(0, 1)
    margins = floats([tiny, -tiny, 6, -6, 12, -12, 18 + large, -18 - large])
    learner.colbert_loss(margins / 2, -margins / 2).follows(oracle.loss)
    for dtype in FLOATS:
        for extremes in ([25, -25, 40, -40, 95, -95], [800 + large, -800 - large, 1], [1e6, -1e6 - large], [1e9]):
            margins = floats(extremes, dtype)
            learner.colbert_loss(margins / 2, -margins / 2).follows(oracle.loss).within(absolute=2 * SOFTPLUS_SLACK)
