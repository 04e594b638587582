"""Computes one batch's loss with each of the four exercises' references."""

import runpy
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import torch
from torch import Tensor


def _reference(slug: str, function: str) -> Callable[..., Tensor]:
    loss: Callable[..., Tensor] = runpy.run_path(str(Path(__file__).parents[1] / slug / "reference.py"))[function]
    return loss


pointwise_mse_loss = _reference("pointwise-mse", "pointwise_mse_loss")
pairwise_logistic_loss = _reference("pairwise-logistic", "pairwise_logistic_loss")
bpr_mf_loss = _reference("bpr", "bpr_mf_loss")
warp_loss = _reference("warp", "warp_loss")

RATED_PER_LIST, UNRATED_PER_LIST = 5, 15


@dataclass(frozen=True)
class Batch:
    """A list of items for each of some users: the rated ones first, and then unrated ones with a grade of 0."""

    users: Tensor
    items: Tensor
    grades: Tensor

    def scores(self, w: Tensor, h: Tensor) -> Tensor:
        return (w[self.users] @ h.T).gather(1, self.items)


def _mse(w: Tensor, h: Tensor, batch: Batch) -> Tensor:
    return pointwise_mse_loss(batch.grades.flatten(), batch.scores(w, h).flatten())


def _mse_on_rated(w: Tensor, h: Tensor, batch: Batch) -> Tensor:
    rated = batch.grades > 0
    return pointwise_mse_loss(batch.grades[rated], batch.scores(w, h)[rated])


def _logistic(w: Tensor, h: Tensor, batch: Batch) -> Tensor:
    return torch.stack(list(map(pairwise_logistic_loss, batch.grades, batch.scores(w, h)))).mean()


def _bpr(w: Tensor, h: Tensor, batch: Batch) -> Tensor:
    rated, unrated = batch.items[:, :RATED_PER_LIST, None], batch.items[:, None, RATED_PER_LIST:]
    columns = [
        each.expand(-1, RATED_PER_LIST, UNRATED_PER_LIST) for each in (batch.users[:, None, None], rated, unrated)
    ]
    return bpr_mf_loss(w, h, torch.stack(columns, dim=-1).view(-1, 3))


def _warp(w: Tensor, h: Tensor, batch: Batch) -> Tensor:
    scores = batch.scores(w, h)
    # Each rated item starts at its own place among the draws, or the first draw would take all five penalties.
    starts = UNRATED_PER_LIST // RATED_PER_LIST * torch.arange(RATED_PER_LIST)
    draws = RATED_PER_LIST + (starts[:, None] + torch.arange(UNRATED_PER_LIST)) % UNRATED_PER_LIST
    return warp_loss(scores[:, :RATED_PER_LIST].flatten(), scores[:, draws].flatten(0, 1), len(h))


OBJECTIVES = {"MSE": _mse, "Logistic": _logistic, "BPR": _bpr, "WARP": _warp, "MSE, rated": _mse_on_rated}
