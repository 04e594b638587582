import torch
from torch import Tensor

from grader.checks import Draw, Learner, Tier, basics, check, floats, probe

Z = floats([[0, 0], [0.5, 2], [1, 4]])


def draw_embeddings(draw: Draw, rows: int, width: int) -> Tensor:
    """The first column's deviation is well above the hinge at 1, and the others' well below."""
    z = draw.floats(rows, width) / 2
    z[:, 0] += 4 * (torch.arange(rows) % 2)
    return z


def draw_batch(draw: Draw) -> tuple[Tensor, float]:
    return draw_embeddings(draw, draw.size(3, 6), draw.size(2, 5)), draw.number(0.1, 0.25)


def draw_views(draw: Draw) -> tuple[Tensor, Tensor, float, float, float]:
    shape = draw.size(3, 5), draw.size(2, 5)
    a = draw_embeddings(draw, *shape)
    return a, a + draw.floats(*shape) / 8, draw.number(2, 3), draw.number(4, 6), draw.number(0.5, 0.8)


variance_loss = basics("variance_loss", draw_batch)
covariance_loss = basics("covariance_loss", lambda draw: (draw.floats(draw.size(3, 6), draw.size(2, 5), scale=2),))
vicreg_loss = basics("vicreg_loss", draw_views)


@check(Tier.T1)
def variance_by_hand(learner: Learner) -> None:
    """Only a column whose deviation is below 1 is charged."""
    learner.variance_loss(Z).matches(0.24995, "The deviations are 0.5001 and 2, so (0.4999 + 0) / 2 = 0.24995.")


@check(Tier.T1)
def collapsed(learner: Learner) -> None:
    """A collapsed batch has a finite loss and gradient."""
    learner.variance_loss(floats([[1, 2], [1, 2]])).matches(0.99, "Each column costs 1 − √0.0001 = 0.99.")


@check(Tier.T2)
def variance_sizes(learner: Learner, draw: Draw) -> None:
    """The variance runs down each column, whatever the sizes and `eps`."""
    for shape in ((2, 5), (4, 4), (5, 1)):
        learner.variance_loss(3 + draw.floats(*shape) / 2)
    learner.variance_loss(Z / 10, 0.0)


@check(Tier.T1)
def covariance_by_hand(learner: Learner) -> None:
    """Both sides of the diagonal count, and the diagonal does not."""
    learner.covariance_loss(Z).matches(1, "The columns' covariance is (1 + 0 + 1) / 2 = 1, so (1² + 1²) / 2 = 1.")


@check(Tier.T2)
def covariance_sizes(learner: Learner, draw: Draw) -> None:
    """The covariance is between columns, around their means, whatever the sizes."""
    for shape in ((2, 5), (4, 4), (7, 3)):
        learner.covariance_loss(3 + draw.floats(*shape, scale=3))
    learner.covariance_loss(20 * Z)


@check(Tier.T1)
def loss_by_hand(learner: Learner) -> None:
    """The views' variance terms are averaged, and their covariance terms added."""
    learner.vicreg_loss(Z, Z + 1).matches(33.24875, "25 · 1 + 25 · (0.24995 + 0.24995) / 2 + (1 + 1) = 33.24875.")


@check(Tier.T2)
def each_term(learner: Learner, draw: Draw) -> None:
    """Each weight sets its own term, and each view is regularized by itself."""
    a, b = draw_embeddings(draw, 4, 3), 1 + draw_embeddings(draw, 4, 3).flip(1) / 8
    for weights in torch.eye(3).tolist():
        learner.vicreg_loss(a, b, *weights)
    learner.vicreg_loss(a, a.clone())


@probe
def one_term_at_a_time(learner: Learner) -> None:
    for weights in torch.eye(3).tolist():
        learner.vicreg_loss(Z, floats([[1, 0.5], [1.5, 0], [1, 1]]), *weights)


@probe
def constant_columns(learner: Learner) -> None:
    learner.variance_loss(floats([[1, 2], [1, 2]]))
