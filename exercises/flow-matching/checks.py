from scenarios import follow, loss_and_gradient
from torch import Tensor

from grader.checks import Draw, Learner, Tier, basics, check, floats, probe

SHAPES = [(4,), (3, 3), (1, 2), (3, 1), (2, 3, 2, 2)]
X0, X1, T, ONES = floats([2]), floats([6]), floats([0.25]), floats([1, 1])


def pairs(draw: Draw, *shape: int) -> tuple[Tensor, Tensor, Tensor]:
    shape = shape or (draw.size(2, 3), draw.size(3, 5))
    t = (1 + 2 * draw.permutation(5)[: shape[0]]).double() / 10
    return draw.floats(*shape, scale=2), draw.floats(*shape, scale=3), t


def weights(draw: Draw) -> Tensor:
    return floats([draw.number(0.5, 1.5), draw.number(2, 3)])


paths = basics("conditional_path", lambda draw: (*pairs(draw), draw.number(0.2, 0.4)))
losses = basics(loss_and_gradient, lambda draw: (weights(draw), *pairs(draw), {"sigma_min": draw.number(0.2, 0.4)}))
flows = basics(follow, lambda draw: (weights(draw), pairs(draw)[0], draw.size(2, 5)))


@check(Tier.T1)
def path_by_hand(learner: Learner) -> None:
    """The path runs from the noise at time 0 to the data at time 1."""
    learner.conditional_path(X0, X1, T).matches((floats([3]), floats([4])), "0.75 · 2 + 0.25 · 6, and 6 − 2.")
    call = learner.conditional_path(floats([2, 2]), floats([6, 6]), floats([0, 1]), 0.25)
    call.matches((floats([2, 6.5]), floats([4.5, 4.5])), "It ends at 0.25 · 2 + 6, and u is 6 − 0.75 · 2.")
    learner.conditional_path(X0, X1, floats([1])).matches((floats([6]), floats([4])), "At time 1 it is at x1.")


@check(Tier.T2)
def path_of_any_shape(learner: Learner, draw: Draw) -> None:
    """Each sample has its own time, for any shape and `sigma_min`."""
    for shape in SHAPES:
        learner.conditional_path(*pairs(draw, *shape), draw.number(0.1, 0.5))
    learner.conditional_path(X0, X1, T, 0.95)


@check(Tier.T1)
def loss_by_hand(learner: Learner) -> None:
    """The loss compares the model at x_t with the path's velocity, and trains the model."""
    expected = {"loss": floats(0.5625), "gradient of the weights": floats([-4.5, -0.375])}
    learner.run(loss_and_gradient, ONES, X0, X1, T, {}).matches(expected, "(3 + 0.25 − 4)², and −1.5 · (3, 0.25).")


@check(Tier.T2)
def loss_of_any_shape(learner: Learner, draw: Draw) -> None:
    """The loss is a mean over all entries, for any shape."""
    for shape in SHAPES:
        learner.run(loss_and_gradient, weights(draw), *pairs(draw, *shape), {"sigma_min": 0.5})
    # The times are at both ends, and the first sample's error is 0.
    learner.run(loss_and_gradient, ONES, floats([2, 2]), floats([4, 6]), floats([0, 1]), {})


@check(Tier.T1)
def euler_by_hand(learner: Learner) -> None:
    """Each Euler step uses the velocity at its beginning."""
    learner.run(follow, ONES, X0, 2).matches({"result": [4.75]}, "2 + 0.5 · (2 + 0) = 3, and 3 + 0.5 · (3 + 0.5).")
    learner.run(follow, ONES, X0, 1).matches({"result": [4.0]}, "2 + 1 · (2 + 0).")


@check(Tier.T2)
def any_steps(learner: Learner, draw: Draw) -> None:
    """Exactly the given number of steps is taken, for any shape."""
    for shape, steps in zip(SHAPES, (3, 10, 6, 49, 7), strict=True):
        learner.run(follow, weights(draw), draw.floats(*shape, scale=2), steps)


@probe
def square_batch(learner: Learner) -> None:
    learner.conditional_path(floats([[1, 2], [3, 4]]), floats([[5, 0], [-1, 8]]), floats([0.25, 0.5]))
