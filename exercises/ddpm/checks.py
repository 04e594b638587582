import torch
from scenarios import step_back

from grader.checks import Draw, Learner, Tier, basics, check, floats, ids, probe

SQUARE = floats([[1, 2], [3, 4]])
SHAPES = [(4,), (4, 4), (1, 3), (4, 1), (4, 2, 3), (4, 2, 3, 4), (4, 2, 1, 2, 3)]


def sample(draw: Draw, *shape: int) -> tuple[object, ...]:
    """The betas are large and unsorted, so that mixing up two parts of the formula changes the result."""
    shape = shape or (draw.size(2, 3), draw.size(3, 5))
    K = draw.size(4, 6)
    betas = (1 + draw.permutation(K).double()) / 10
    return draw.floats(*shape, scale=3), draw.permutation(K)[: shape[0]], draw.floats(*shape, scale=2), betas


def long_schedule(draw: Draw) -> tuple[object, ...]:
    betas = torch.linspace(0.002, draw.number(0.01, 0.02), 1000, dtype=torch.float64)
    return draw.floats(6, 3, scale=3), ids([999, 0, 1, 400, 400, 30]), draw.floats(6, 3, scale=2), betas


forward = basics("add_noise", sample)
backward = basics(step_back, sample)


@check(Tier.T1)
def noise_by_hand(learner: Learner) -> None:
    """ᾱ is the product of 1 − β up to and including step t."""
    betas = floats([0.2, 0.55])
    learner.add_noise(floats([2]), ids([1]), floats([1]), betas).matches([2.0], "√0.36 · 2 + √0.64 · 1 = 2.")
    learner.add_noise(floats([2]), ids([0]), floats([1]), betas).matches([2.236068], "√0.8 · 2 + √0.2 · 1 = 2.2361.")


@check(Tier.T2)
def noise_for_any_shape(learner: Learner, draw: Draw) -> None:
    """Each sample is noised to its own step, for any shape and schedule."""
    for shape in SHAPES:
        learner.add_noise(*sample(draw, *shape))
    learner.add_noise(*long_schedule(draw))
    learner.add_noise(floats([1]), ids([0]), floats([1]), floats([1e-4]))


@check(Tier.T1)
def step_by_hand(learner: Learner) -> None:
    """A step removes its share of the estimated noise, rescales, and adds fresh noise."""
    call = learner.run(step_back, floats([2]), ids([1]), floats([-1]), floats([0.2, 0.55]))
    call.matches({"result": [1.21494]}, "The model gives 1, and (2 − 0.55 / 0.8) / √0.45 − √0.55 = 1.2149.")


@check(Tier.T2)
def last_step(learner: Learner, draw: Draw) -> None:
    """Rows at step 0 get no fresh noise, and the other rows of their batch do."""
    for t in ([0, 0, 0], [0, 2, 1], [1, 0, 2], [2, 2, 2]):
        learner.run(step_back, draw.floats(3, 2), ids(t), 2 + draw.floats(3, 2), 0.4 + draw.floats(3, scale=0.2))


@check(Tier.T2)
def step_for_any_shape(learner: Learner, draw: Draw) -> None:
    """Each sample steps back from its own step, for any shape and schedule."""
    for shape in SHAPES:
        learner.run(step_back, *sample(draw, *shape))
    learner.run(step_back, *long_schedule(draw))
    for x, beta in ((0, 1e-4), (4, 0.99)):
        learner.run(step_back, floats([x]), ids([1]), floats([1]), floats([beta, beta]))


@probe
def square_batch(learner: Learner) -> None:
    learner.add_noise(SQUARE, ids([0, 1]), -SQUARE, floats([0.2, 0.5]))


@probe
def mixed_steps(learner: Learner) -> None:
    for t in ([0, 1], [1, 0]):
        learner.run(step_back, SQUARE, ids(t), -SQUARE, floats([0.2, 0.5]))
