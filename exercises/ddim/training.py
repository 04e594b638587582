"""Samples numbers from mixtures of two normals, with the best possible model."""

from functools import partial
from itertools import pairwise
from types import ModuleType

import torch
from torch import Tensor

N = 1000
STEPS = [10, 20, 50, 100]
WEIGHTS = [0.0, 1.0, 3.0]
BETAS = torch.linspace(1e-4, 0.02, 1000, dtype=torch.float64)
ALPHA_BARS = (1 - BETAS).cumprod(0)
# Evenly spaced quantiles take the place of normal draws, so that there is no sampling noise.
NORMAL = torch.special.ndtri((torch.arange(N, dtype=torch.float64) + 0.5) / N)
# The samplers are compared on sharp clusters, and guidance is tried on clusters that overlap.
SHARP, OVERLAPPING = 0.1, 0.9


def train(learner: ModuleType) -> dict[str, Tensor]:
    model = partial(best_estimate, SHARP)
    ddim = [learner.ddim_sample(model, NORMAL.clone(), timesteps(steps), BETAS.clone()) for steps in STEPS]
    smaller, larger = ([ddpm(learner, timesteps(steps), larger) for steps in STEPS] for larger in (False, True))

    def guided(w: float, x: Tensor, t: Tensor) -> Tensor:
        eps: Tensor = learner.guide(best_estimate(OVERLAPPING, x, t, True), best_estimate(OVERLAPPING, x, t), w)
        return eps

    classed = [learner.ddim_sample(partial(guided, w), NORMAL.clone(), timesteps(20), BETAS.clone()) for w in WEIGHTS]
    race = torch.stack([torch.stack(samples) for samples in (ddim, smaller, larger)])
    return {"race": race, "guided": torch.stack(classed)}


def ddpm(learner: ModuleType, ts: list[int], larger: bool) -> Tensor:
    """Steps with eta = 1. DDPM's larger variance has the same mean, and scales the fresh noise up."""
    x: Tensor = NORMAL.clone()
    generator = torch.Generator().manual_seed(0)
    for t, (a, a_next) in zip(ts, pairwise([*ALPHA_BARS[ts].tolist(), 1.0]), strict=True):
        # Mirrored like the samples, so that luck cannot favour one cluster, and count against DDPM.
        half = torch.randn(N // 2, generator=generator, dtype=torch.float64)
        noise = torch.cat([half, -half.flip(0)]) * (((1 - a) / (1 - a_next)) ** 0.5 if larger and t else 1)
        x = learner.ddim_step(x, best_estimate(SHARP, x, torch.full((N,), t)), a, a_next, 1.0, noise)
    return x


def timesteps(steps: int) -> list[int]:
    return list(reversed(range(0, len(BETAS), len(BETAS) // steps)))


def best_estimate(spread: float, x: Tensor, t: Tensor, right_class: bool = False) -> Tensor:
    """The mean of the noise, given x, for normals at ±1, or for the one on the right alone."""
    a = ALPHA_BARS[t]
    centre, variance = a.sqrt(), a * spread**2 + 1 - a
    side = 1 if right_class else torch.tanh(centre * x / variance)
    return (1 - a).sqrt() * (x - side * centre) / variance
