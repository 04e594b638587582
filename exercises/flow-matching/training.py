"""Trains a table of velocities, by place and time, to carry normal noise to two clusters."""

from types import ModuleType

import torch
from torch import Tensor

STEPS, B = 100, 256
CENTRE, SPREAD = 2.0, 0.35
PLACES, TIMES = torch.linspace(-3.5, 3.5, 14, dtype=torch.float32), torch.linspace(0, 1, 6, dtype=torch.float32)
# Evenly spaced quantiles take the place of normal draws, so that there is no sampling noise.
NOISE = torch.special.ndtri((torch.arange(400, dtype=torch.float32) + 0.5) / 400)
ROUTES, MOMENTS = NOISE[25::50], torch.linspace(0, 1, 31, dtype=torch.float32)


def train(learner: ModuleType) -> dict[str, Tensor]:
    generator = torch.Generator().manual_seed(0)
    x0, x1 = torch.randn(2, STEPS, B, generator=generator, dtype=torch.float32)
    x1 = SPREAD * x1 + CENTRE * (-1) ** torch.arange(B)
    times = torch.rand(STEPS, B, generator=generator, dtype=torch.float32)
    table = torch.zeros(len(TIMES), len(PLACES), dtype=torch.float32, requires_grad=True)

    def model(x: Tensor, t: Tensor) -> Tensor:
        near_x = (-4 * (x[:, None] - PLACES).square()).softmax(1)
        near_t = (1 - 5 * (t.float()[:, None] - TIMES).abs()).relu()
        return (near_t @ table * near_x).sum(1)

    optimizer = torch.optim.Adam([table], betas=(0.7, 0.99), fused=True)
    for step in range(STEPS):
        table.grad, optimizer.param_groups[0]["lr"] = None, 0.4 * (1 - step / STEPS)
        learner.flow_matching_loss(model, x0[step], x1[step], times[step]).backward()
        optimizer.step()
    table.requires_grad_(False)
    lines = [learner.conditional_path(ROUTES.clone(), x1[0, : len(ROUTES)], t.repeat(len(ROUTES)))[0] for t in MOMENTS]
    routes = [ROUTES]
    for t in MOMENTS[:-1]:
        routes.append(routes[-1] + MOMENTS[1] * model(routes[-1], t.repeat(len(ROUTES))))
    paths = {"lines": torch.stack(lines), "routes": torch.stack(routes)}
    return {"samples": learner.integrate(model, NOISE.clone(), 30), **paths}
