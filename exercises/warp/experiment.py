import math

from torch import Tensor
from training import DRAWS, EVERY, ITEMS, STEPS, USERS, make_likes

from grader.charts import Lines, Series
from grader.checks import Findings, Metric, Outputs, diverged, loss_curves

LABEL = "Training halves the loss, makes violations harder to find, and reaches a held-out Precision@5 of 0.35."

K = 5
LEAST_PRECISION = 0.35
LEAST_DRAWS = 3
SEEN, HELD_OUT = make_likes()
CHECKPOINTS = list(range(0, STEPS + 1, EVERY))


def assess(yours: Outputs, reference: Outputs) -> Findings:
    """Judges quality alone: rounding can change which draw violates first, and two right runs then drift apart."""
    if findings := diverged(yours, reference):
        return findings
    tables, losses = yours["tables"], yours["losses"]
    precision = _precision(tables[:, :USERS] @ tables[:, USERS:].mT).tolist()
    popularity = float(_precision(SEEN.flatten().bincount(minlength=ITEMS).double().expand(1, USERS, ITEMS)))
    # A search that finds nothing has used every draw.
    draws = yours["draws"].where(yours["draws"] != 0, DRAWS).double().mean(dim=1).tolist()
    first_loss, last_loss = float(losses[0]), float(losses[-5:].mean())
    metrics = {
        "initial_loss": Metric("Initial loss", first_loss),
        "final_loss": Metric("Mean loss, last 5 steps", last_loss),
        "precision_at_5": Metric("Held-out Precision@5", precision[-1]),
        "popularity_precision_at_5": Metric("Precision@5 by popularity", popularity),
        "draws_needed": Metric("Draws needed at the end", draws[-1]),
    }
    progress = Lines(
        title="Better rankings need more draws",
        description=f"Held-out Precision@5 goes from {precision[0]:.2f} to {precision[-1]:.2f} (popularity gives "
        f"{popularity:.2f}), while the draws that a row needs go from {draws[0]:.1f} to {draws[-1]:.1f} of {DRAWS}.",
        x_label="Step",
        y_label="Share",
        x=[float(step) for step in CHECKPOINTS],
        series=[
            Series(label="Held-out Precision@5", values=precision),
            Series(label=f"Draws needed ÷ {DRAWS}", values=[each / DRAWS for each in draws]),
            Series(label="Precision@5 by popularity", values=[popularity] * len(CHECKPOINTS), dashed=True),
        ],
    )
    failure = None
    if precision[-1] < LEAST_PRECISION:
        failure = f"Held-out Precision@5 ends at {precision[-1]:.3g}; it must reach {LEAST_PRECISION}."
    elif not 0 <= last_loss < first_loss / 2:
        failure = f"The loss goes from {first_loss:.3g} to {last_loss:.3g}; it must halve, and never be negative."
    elif not draws[0] < LEAST_DRAWS <= draws[-1]:
        failure = f"The draws needed go from {draws[0]:.3g} to {draws[-1]:.3g}; they must rise past {LEAST_DRAWS}."
    return Findings(metrics, [loss_curves(losses, reference["losses"]), progress], failure)


def _precision(scores: Tensor) -> Tensor:
    """For each [U, I] table, the share of held-out likes among each user's best K unseen items."""
    best = scores.scatter(2, SEEN.expand(len(scores), -1, -1), -math.inf).topk(K).indices
    return (best[..., None] == HELD_OUT[:, None]).any(dim=3).double().mean(dim=(1, 2))
