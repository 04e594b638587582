from collections.abc import Iterator

from scenarios import many_calls
from torch import Tensor

from grader.checks import Claim, Draw, Learner, Tier, basics, check, close, floats, frequency, independent, probe


def draw_rows(draw: Draw, *shape: int) -> Tensor:
    """No entry is near 0, so that a 0 in the result was dropped. The rows repeat, to keep a counterexample short."""
    row = draw.floats(1, *shape[1:])
    return (row + row.sign()).repeat_interleave(shape[0], dim=0)


def sample(draw: Draw) -> tuple[Tensor, float]:
    return draw_rows(draw, 2000, draw.size(2, 4)), draw.number(0.2, 0.3)


def has_random_zeros(result: Tensor, p: float) -> Iterator[Claim]:
    dropped = result == 0
    neighbours = [dropped.unfold(axis, 2, 2).unbind(-1) for axis in range(result.ndim)]
    for axis, (first, second) in enumerate(neighbours):
        # If the mask is shared along this axis, it holds too few draws for the statistics below to mean anything.
        if first.equal(second):
            yield Claim(f"the number of pairs along axis {axis} with just one entry dropped", 0, 1, first.numel())
            return
    yield frequency("the share of zeros", dropped, p)
    for axis, (first, second) in enumerate(neighbours):
        yield independent(f"neighbours along axis {axis}", first, second)


def drops_at_random(result: Tensor, gradients: dict[str, Tensor], x: Tensor, p: float) -> Iterator[Claim]:
    kept = result != 0
    yield from has_random_zeros(result, p)
    yield close("the entries that are kept", result, kept * x / (1 - p))
    yield close("the gradient", gradients["x"], kept.to(x.dtype) / (1 - p))


def keeps_all(result: Tensor, gradients: dict[str, Tensor], x: Tensor) -> Iterator[Claim]:
    kept = result != 0
    # `rand() > 0` is false once in 2²⁴ draws.
    yield Claim("the number of zeros", int((~kept).sum()), 0, 2)
    yield close("the entries that are kept", result, kept * x)
    yield close("the gradient", gradients["x"], kept.to(x.dtype))


def masks_the_gradient(gradients: dict[str, Tensor], p: float) -> Iterator[Claim]:
    yield frequency("the share of zeros in the gradient", gradients["x"] == 0, p)


def draws_afresh(result: dict[str, Tensor], gradients: dict[str, Tensor], x: Tensor, p: float) -> Iterator[Claim]:
    kept = result["600 results"] != 0
    for entry in range(2):
        yield frequency(f"the share of calls that drop entry {entry}", ~kept[:, entry], p)
    yield independent("the two entries of a call", kept[:, 0], kept[:, 1])
    yield independent("one call and the next", kept[::2], kept[1::2])
    yield close("the gradient of all the calls", gradients["x"], kept.to(x.dtype).sum(dim=0) / (1 - p))


dropout = basics("dropout", sample, satisfying=drops_at_random)


@check(Tier.T1)
def by_hand(learner: Learner) -> None:
    """With p = ¼, a 3 becomes 0 a quarter of the time, and otherwise 4."""
    learner.dropout(floats([3]).repeat(4000), 0.25).satisfies(drops_at_random)


@check(Tier.T1)
def evaluation(learner: Learner, draw: Draw) -> None:
    """Outside training, the values stay as they are."""
    learner.dropout(floats([3, 6, 9, 12]), 0.25, training=False).matches([3, 6, 9, 12], "Nothing is dropped or scaled.")
    learner.dropout(draw.floats(6, 5).float(), draw.number(0.5, 0.9), False)


@check(Tier.T2)
def any_probability(learner: Learner, draw: Draw) -> None:
    """Any p works, from 0 to nearly 1, and an input of 0 is kept as often as any other."""
    learner.dropout(draw_rows(draw, 10, 4), 0.0).satisfies(keeps_all)
    for p in (0.001, 0.02, 0.5, 0.98):
        learner.dropout(draw_rows(draw, 4000, 2), p, True).satisfies(drops_at_random)
    learner.dropout(floats([0]).repeat(200), 0.25).satisfies(masks_the_gradient)


@check(Tier.T2)
def any_shape(learner: Learner, draw: Draw) -> None:
    """No axis shares a mask, an axis of size 1 stays, and autograd need not be on."""
    learner.dropout(draw_rows(draw, 250, 2, 2, 4), 0.4).satisfies(drops_at_random)
    learner.dropout(draw_rows(draw, 1000, 2), 0.4).frozen("x").without_grad().satisfies(has_random_zeros)
    learner.dropout(floats([[[3], [6]]]), 0.4).has_form()


@check(Tier.T2)
def fresh_masks(learner: Learner, draw: Draw) -> None:
    """Each call draws its own mask, with no fixed number of zeros."""
    learner.run(many_calls, draw_rows(draw, 2), 0.5).satisfies(draws_afresh)


@probe
def special_cases(learner: Learner) -> None:
    learner.dropout(floats([3, 6]).repeat(20), 0.25, False)
    learner.run(many_calls, floats([1, 2]), 0.5).satisfies(draws_afresh)
