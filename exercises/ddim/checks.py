import torch
from scenarios import denoise

from grader.checks import Draw, Learner, Tier, basics, check, floats, probe

SHAPES = [(3,), (1, 2), (2, 3, 2, 2)]


def one_step(draw: Draw) -> tuple[object, ...]:
    shape = draw.size(2, 3), draw.size(1, 4)
    return draw.floats(*shape, scale=3), draw.floats(*shape), draw.number(0.1, 0.3), draw.number(0.5, 0.8)


def few_steps(draw: Draw) -> tuple[object, ...]:
    K = draw.size(4, 6)
    return draw.floats(draw.size(2, 3), draw.size(1, 4), scale=3), [K - 1, 1], (2 + draw.permutation(K).double()) / 20


def two_estimates(draw: Draw) -> tuple[object, ...]:
    shape = draw.size(2, 3), draw.size(1, 4)
    return draw.floats(*shape), draw.floats(*shape, scale=2), draw.number(2, 4)


stepping = basics("ddim_step", one_step)
sampling = basics(denoise, few_steps)
guiding = basics("guide", two_estimates)


@check(Tier.T1)
def step_by_hand(learner: Learner) -> None:
    """A step estimates the clean sample, and noises it again."""
    x, eps = floats([2]), floats([1])
    learner.ddim_step(x, eps, 0.36, 0.64).matches([2.2], "x₀ is (2 − 0.8) / 0.6 = 2, and 0.8 · 2 + 0.6 · 1 = 2.2.")
    learner.ddim_step(x, eps, 0.36, 1.0).matches([2.0], "At a_next = 1 the result is x₀, (2 − 0.8) / 0.6.")


@check(Tier.T2)
def any_eta(learner: Learner, draw: Draw) -> None:
    """Any eta from 0 to 1 works, for any shape, and from the first step to the last."""
    for shape in SHAPES:
        x, eps, noise = (draw.floats(*shape, scale=3) for _ in range(3))
        for a_next, eta in ((0.6, 0.0), (0.6, 0.5), (0.6, 1.0), (1.0, 1.0)):
            learner.ddim_step(x, eps, draw.number(0.1, 0.3), a_next, eta, noise)
        learner.ddim_step(x, eps, 0.2, 0.7, noise=noise, eta=0.75)
    for a, a_next in ((1e-4, 0.01), (0.9998, 0.9999)):
        learner.ddim_step(floats([0]), floats([-3]), a, a_next, 1.0, floats([3]))


@probe
def some_fresh_noise(learner: Learner) -> None:
    learner.ddim_step(floats([2]), floats([1]), 0.36, 0.64, 0.5, floats([-1]))


@check(Tier.T1)
def sample_by_hand(learner: Learner) -> None:
    """Sampling goes from each listed step to the next, and ends with no noise."""
    call = learner.run(denoise, floats([2]), [2, 0], floats([0.36, 0.25, 0.25]))
    call.matches({"result": [2.3375]}, "From 0.36 to 0.64, with ε = 1, x is 2.2. Then (2.2 − 0.6 · 0.55) / 0.8.")


@check(Tier.T2)
def any_timesteps(learner: Learner, draw: Draw) -> None:
    """The steps may be one, all or unevenly spaced, for any shape."""
    for shape, timesteps in zip(SHAPES, ([4], [5, 4, 3, 2, 1, 0], [4, 3, 0]), strict=True):
        learner.run(denoise, draw.floats(*shape, scale=3), timesteps, 0.25 + draw.floats(6, scale=0.1))
    betas = torch.linspace(0.001, 0.01, 1000, dtype=torch.float64)
    learner.run(denoise, draw.floats(2, 3), [999, 700, 350, 120, 40], betas)


@check(Tier.T1)
def guide_by_hand(learner: Learner) -> None:
    """Guidance starts at the conditional estimate, and moves away from the other."""
    for w in (0.0, 0.5, 2.0, 12.5):
        learner.guide(floats([1]), floats([0.5]), w).matches([1 + w / 2], f"{1 + w:g} · 1 − {w:g} · 0.5.")
