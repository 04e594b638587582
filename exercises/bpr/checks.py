import math

import oracle
import torch
from inputs import HUGE, NO_TRIPLES, invalid_losses, invalid_masks, with_margins
from torch import Tensor

from grader.checks import FLOATS, SOFTPLUS_SLACK, Draw, Learner, Tier, check, contract, floats, ids


def draw_history(draw: Draw, _: torch.dtype) -> tuple[Tensor, Tensor]:
    users = draw.size(4, 6)
    return draw.bools(users, draw.size(7, 12)), draw.ids(users, draw.size(7, 10))


def draw_triples(draw: Draw, users: int, items: int, count: int) -> Tensor:
    positives = draw.ids(items, count)
    others = (positives + 1 + draw.ids(items - 1, count)) % items
    return torch.stack([draw.ids(users, count), positives, others], dim=1)


def draw_table(draw: Draw, *shape: int, dtype: torch.dtype = torch.float64) -> Tensor:
    """Three decimals keep a counterexample easy to read. `special_sizes` and `extreme_margins` use every digit."""
    return draw.floats(*shape).round(decimals=3).to(dtype)


def draw_problem(draw: Draw, dtype: torch.dtype = torch.float64) -> tuple[Tensor, Tensor, Tensor, float]:
    """Every margin is within ±10."""
    users, items, width = draw.size(3, 5), draw.size(6, 8), draw.size(2, 5)
    w, h = draw_table(draw, users, width, dtype=dtype), draw_table(draw, items, width, dtype=dtype)
    return w, h, draw_triples(draw, users, items, draw.size(6, 11)), round(draw.number(0.01, 0.5), 3)


mask_contract = contract(
    "eligible_negatives",
    draw_history,
    tiny=(
        (torch.tensor([[1, 1], [0, 1]]) > 0, ids([1, 0])),
        (torch.tensor([[0, 1], [1, 0]]) > 0, ids([0, 0])),
    ),
)
loss_contract = contract(
    "bpr_mf_loss",
    draw_problem,
    tiny=(
        (floats([[1, 2]]), floats([[1, 1], [2, 0]]), ids([[0, 0, 1], [0, 0, 1]]), 0.5),
        (floats([[2, 1]]), floats([[0, 1], [1, 2]]), ids([[0, 1, 0], [0, 1, 0]]), 0.25),
    ),
)


@check(Tier.T0)
def mask_validation(learner: Learner) -> None:
    """Invalid input raises ValueError."""
    invalid_masks(learner)


@check(Tier.T0)
def mask_empty_axes(learner: Learner) -> None:
    """No ids, or no items, give an empty table of the right shape."""
    for users, items, user_ids in ((2, 3, []), (2, 0, [1, 0, 1]), (2, 0, []), (0, 3, [])):
        learner.eligible_negatives(torch.ones(users, items, dtype=torch.bool), ids(user_ids))


@check(Tier.T1)
def mask_by_hand(learner: Learner) -> None:
    """A row is its own user's history, flipped."""
    history = torch.tensor([[1, 0, 0], [0, 1, 1]]) > 0
    learner.eligible_negatives(history, ids([1, 0, 1])).matches(
        [[1, 0, 0], [0, 1, 1], [1, 0, 0]],
        "User 1 has seen items 1 and 2, which leaves 0. User 0 has seen item 0, which leaves 1 and 2.",
    )


@check(Tier.T1)
def mask_everything_and_nothing(learner: Learner) -> None:
    """A user may have seen everything, or nothing."""
    learner.eligible_negatives(torch.tensor([[1, 1], [0, 0]]) > 0, ids([0, 1])).matches(
        [[0, 0], [1, 1]], "User 0 has no item left, and user 1 has both."
    )
    for shape in ((1, 1), (1, 2), (2, 1)):
        learner.eligible_negatives(torch.zeros(shape, dtype=torch.bool), ids([0]))
    learner.eligible_negatives(torch.ones(2, 2, dtype=torch.bool), ids([0]))


@check(Tier.T2)
def mask_order(learner: Learner, draw: Draw) -> None:
    """Rows follow the order asked for, repeats included."""
    users = draw.size(4, 7)
    history = torch.cat([torch.eye(users, dtype=torch.bool), draw.bools(users, 5)], dim=1)
    shuffled = torch.cat([1 + draw.permutation(users - 1), ids([0])])
    for user_ids in (
        shuffled,
        torch.arange(users),
        shuffled[:1],
        torch.cat([shuffled, shuffled[:2]]),
        ids([1, 1]),
    ):
        learner.eligible_negatives(history, user_ids).follows(oracle.mask)
    learner.eligible_negatives(history[:, :users], shuffled).follows(oracle.mask)


@check(Tier.T2)
def mask_large(learner: Learner, draw: Draw) -> None:
    """Large catalogues and large batches work."""
    learner.eligible_negatives(draw.bools(3, draw.size(260, 300)), ids([2, 0, 1]))
    learner.eligible_negatives(draw.bools(300, 4), draw.ids(300, draw.size(1030, 1100)))


@check(Tier.T0)
def loss_validation(learner: Learner) -> None:
    """Invalid input raises ValueError."""
    invalid_losses(learner)
    # These two are not probes as well, because some ways of unpacking the columns raise ValueError by themselves.
    w, h, triples = with_margins(1)
    learner.bpr_mf_loss(w, h, ids([[0, 0, 1, 0]])).raises(ValueError, "triples of four columns")
    learner.bpr_mf_loss(w, h, triples[0]).raises(ValueError, "one triple without its batch axis")


@check(Tier.T0)
def empty_batch(learner: Learner) -> None:
    """With no triples the loss is the prior alone, and both tables get a gradient."""
    for dtype in FLOATS:
        w, h = floats([[1, 2]], dtype), floats([[3, 0], [0, -1]], dtype)
        learner.bpr_mf_loss(w, h, NO_TRIPLES).matches(0)
        learner.bpr_mf_loss(w, h, NO_TRIPLES, 0.5).matches(7.5, "0.5 · (5 + 10) = 7.5.")


@check(Tier.T1)
def one_triple(learner: Learner) -> None:
    """One triple costs softplus(−x)."""
    learner.bpr_mf_loss(floats([[1, 2]]), floats([[1, 1], [2, 0]]), ids([[0, 0, 1]])).matches(
        math.log(1 + math.exp(-1)), "x = 1·(1 − 2) + 2·(1 − 0) = 1, and log(1 + e⁻¹) = 0.313262."
    )


@check(Tier.T1)
def mean_over_triples(learner: Learner) -> None:
    """The data term is a mean over the triples."""
    learner.bpr_mf_loss(floats([[1], [2]]), floats([[1], [0]]), ids([[0, 0, 1], [1, 1, 0], [0, 0, 1]])).matches(
        (2 * math.log(1 + math.exp(-1)) + math.log(1 + math.exp(2))) / 3,
        "The margins are 1, −2 and 1, so (0.313262 + 2.126928 + 0.313262) / 3 = 0.917817.",
    )


@check(Tier.T1)
def prior_by_hand(learner: Learner) -> None:
    """The prior is l2 times the squares of both tables."""
    learner.bpr_mf_loss(floats([[1, 2]]), floats([[1, 1], [2, 0]]), ids([[0, 0, 1]]), l2=0.1).matches(
        math.log(1 + math.exp(-1)) + 1.1, "0.313262 + 0.1 · (5 + 6) = 1.413262."
    )


@check(Tier.T1)
def zero_margin(learner: Learner) -> None:
    """At a margin of exactly 0 the loss is log 2, and its slope is −½."""
    learner.bpr_mf_loss(floats([[1, 1]]), floats([[2, 0], [0, 2]]), ids([[0, 0, 1]])).matches(
        math.log(2), "x = 2 − 2 = 0, and log 2 = 0.693147."
    ).has_gradients(
        "The user's gradient is −½ · (h₀ − h₁) = (−1, 1), and the items' are ∓½ · w.",
        user_factors=[[-1, 1]],
        item_factors=[[-0.5, -0.5], [0.5, 0.5]],
    )


@check(Tier.T2)
def scalar_likelihoods(learner: Learner, draw: Draw) -> None:
    """The loss agrees with likelihoods worked out one number at a time."""
    for dtype in FLOATS:
        w, h, triples, _ = draw_problem(draw, dtype)
        learner.bpr_mf_loss(w, h, triples).follows(oracle.loss)
        learner.bpr_mf_loss(w, h, triples, 0.3).follows(oracle.loss)


@check(Tier.T2)
def central_differences(learner: Learner, draw: Draw) -> None:
    """Both tables' gradients agree with central differences."""
    w, h, triples = draw_table(draw, 2, 2), draw_table(draw, 4, 2), draw_triples(draw, 2, 4, 4)
    learner.bpr_mf_loss(w, h, triples, round(draw.number(0.01, 0.5), 3)).follows(oracle.loss, slopes=True)


@check(Tier.T2)
def repeated_ids(learner: Learner, draw: Draw) -> None:
    """Repeated users, items and triples accumulate."""
    triples = ids([[1, 0, 1], [0, 1, 2], [1, 0, 1], [1, 2, 0], [1, 0, 2]])
    learner.bpr_mf_loss(draw_table(draw, 2, 3), draw_table(draw, 3, 3), triples, 0).follows(oracle.loss)


@check(Tier.T2)
def unselected_rows(learner: Learner, draw: Draw) -> None:
    """Rows outside the batch get the prior's gradient and no other, whether l2 is tiny or large."""
    w, h, triples = draw_table(draw, 4, 2), draw_table(draw, 6, 2), 1 + draw_triples(draw, 2, 4, 2)
    for l2 in (0.0, 1e-9, 2):
        learner.bpr_mf_loss(w, h, triples, l2=l2).follows(oracle.loss)


@check(Tier.T2)
def replicated_batch(learner: Learner, draw: Draw) -> None:
    """Repeating every triple leaves the loss as it was."""
    w, h, triples, l2 = draw_problem(draw)
    loss = oracle.loss(w.tolist(), h.tolist(), triples.tolist(), l2)
    learner.bpr_mf_loss(w, h, triples.repeat(3, 1), l2).matches(loss)


@check(Tier.T2)
def shifted_items(learner: Learner, draw: Draw) -> None:
    """Adding one vector to every item leaves the data term as it was."""
    w, h, triples, _ = draw_problem(draw)
    loss = oracle.loss(w.tolist(), h.tolist(), triples.tolist())
    learner.bpr_mf_loss(w, (h + 10 + draw_table(draw, h.shape[1])).round(decimals=3), triples).matches(loss)


@check(Tier.T2)
def special_sizes(learner: Learner, draw: Draw) -> None:
    """No size is special: D = 1, B = 3, B = U, B = D, square tables, or over a thousand triples."""
    for users, items, width, count in (
        (2, 4, 1, 5),
        (3, 3, 3, 3),
        (1, 2, 70, 2),
        (300, 300, 2, draw.size(1030, 1060)),
    ):
        triples = draw_triples(draw, users, items, count)
        if count == users:
            triples = ids([[1, 0, 2], [2, 1, 0], [0, 1, 2]])
        scale = min(1, 3 / math.sqrt(width))
        w, h = draw.floats(users, width, scale=scale), draw.floats(items, width, scale=scale)
        learner.bpr_mf_loss(w, h, triples, 0.0 if users > 3 else 0.1)


@check(Tier.T2)
def zero_rows(learner: Learner, draw: Draw) -> None:
    """All-zero rows and tables have finite gradients."""
    w, h, triples = draw_table(draw, 2, 2), draw_table(draw, 3, 2), ids([[0, 0, 1], [1, 2, 0]])
    learner.bpr_mf_loss(w * floats([[0], [1]]), h * floats([[1], [0], [1]]), triples, 0.3).follows(oracle.loss)
    learner.bpr_mf_loss(w * 0, h, triples, 0.3).follows(oracle.loss)
    learner.bpr_mf_loss(w, h * 0, triples, 0.3).follows(oracle.loss)


@check(Tier.T2)
def huge_unused_rows(learner: Learner, draw: Draw) -> None:
    """With l2 = 0, a huge row outside the batch does no harm."""
    for dtype in FLOATS:
        w, h = draw_table(draw, 2, 2, dtype=dtype), draw_table(draw, 3, 2, dtype=dtype)
        w[1], h[2] = HUGE[dtype], -HUGE[dtype]
        learner.bpr_mf_loss(w, h, ids([[0, 0, 1]]), 0.0).follows(oracle.loss)
        learner.bpr_mf_loss(w, h, NO_TRIPLES).matches(0)


@check(Tier.T2)
def extreme_margins(learner: Learner, draw: Draw) -> None:
    """Tiny, large and extreme margins give finite, right values and gradients."""
    tiny, large = draw.number(1e-9, 1e-8), draw.number(0, 1)
    learner.bpr_mf_loss(*with_margins(tiny, -tiny, 6, -6, 12, -12, 18 + large, -18 - large)).follows(oracle.loss)
    for dtype in FLOATS:
        for margins in ((25, -25, 40, -40, 95, -95), (800 + large, -800 - large, 1), (1e6, -1e6 - large)):
            learner.bpr_mf_loss(*with_margins(*margins, dtype=dtype)).follows(oracle.loss).within(
                # The items' gradient is a mean of slopes, each times its margin and an upstream of at most 2.
                absolute=2 * 95 * SOFTPLUS_SLACK
            )
