"""What an exercise's experiment.py is given, and what it gives back."""

from collections.abc import Sequence
from dataclasses import dataclass

import torch
from torch import Tensor

from grader.charts import Chart, Lines, Series

Outputs = dict[str, Tensor]
"""What training.py's `train` returned. The learner's have the reference's names, shapes and dtypes, but may hold
any values: NaN, or ids out of range."""


@dataclass(frozen=True)
class Metric:
    label: str
    value: float


@dataclass(frozen=True)
class Findings:
    metrics: dict[str, Metric]
    charts: Sequence[Chart]
    failure: str | None
    """Why the experiment is not passed; None where it is."""


def diverged(yours: Outputs, reference: Outputs) -> Findings | None:
    """None if every output is finite. Otherwise a failure, with the loss curve if there are `losses`.

    Call this first. Comparing and sorting NaN raise no error, but give accuracies and matches that mean nothing.
    """
    if all(bool(output.isfinite().all()) for output in yours.values()):
        return None
    if (losses := yours.get("losses")) is None or losses.ndim != 1:
        return Findings({}, [], "The experiment gave NaN or infinity.")
    where = "the trained model" if losses.isfinite().all() else "the loss curve"
    curves = loss_curves(losses, reference["losses"])
    return Findings(loss_metrics(losses), [curves], f"Training gave NaN or infinity in {where}.")


def straying(yours: Outputs, reference: Outputs, tolerance: float, **titles: str) -> str | None:
    """A failure for the first of these outputs that is further than `tolerance` from the reference's, or None.

    Each keyword is an output's name, with the words for it, as in `losses="the loss curve"`.
    """
    for name, title in titles.items():
        if not bool(torch.isfinite(yours[name]).all()):
            return f"Training gave NaN or infinity in {title}."
        gap = float((yours[name].double() - reference[name].double()).abs().max())
        if gap > tolerance:
            return f"Training strayed from the reference's by {gap:.3g} in {title}; it may by {tolerance:g}."
    return None


def loss_metrics(losses: Tensor) -> dict[str, Metric]:
    """The ends of the loss curve: what the learner's code returned, so that the figures agree with the chart."""
    return {
        "initial_loss": Metric("Initial loss", float(losses[0])),
        "final_loss": Metric("Final loss", float(losses[-1])),
    }


def loss_curves(yours: Tensor, reference: Tensor, *, log_y: bool = False) -> Lines:
    """The chart that most experiments begin with."""
    gaps = (~yours.isfinite()).nonzero()
    course = (
        f"is NaN or infinite at step {int(gaps[0])}" if len(gaps) else f"goes from {yours[0]:.4g} to {yours[-1]:.4g}"
    )
    return Lines(
        title="Loss during training",
        description=f"Your loss {course}, and the reference's goes from {reference[0]:.4g} to {reference[-1]:.4g}.",
        x_label="Step",
        y_label="Loss",
        series=[
            Series(label="Yours", values=yours.tolist()),
            Series(label="Reference", values=reference.tolist(), dashed=True),
        ],
        log_y=log_y,
    )
