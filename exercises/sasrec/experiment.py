import math
from collections import Counter

from training import ITEMS, make_walks

from grader.charts import Heatmap
from grader.checks import Findings, Metric, Outputs, diverged, loss_curves, loss_metrics

LABEL = "Training halves the loss, and ranks the held-out item first for at least 20 of the 24 users."

LEAST_HITS = 20
SHOWN = 10
HISTORIES: list[list[int]] = [[item for item in row if item] for row in make_walks()[0].tolist()]
HELD_OUT: list[int] = make_walks()[1].tolist()


def assess(yours: Outputs, reference: Outputs) -> Findings:
    if findings := diverged(yours, reference):
        return findings
    losses = yours["losses"]
    candidates = [
        {item: score for item, score in enumerate(row, start=1) if item not in history}
        for row, history in zip(yours["scores"].tolist(), HISTORIES, strict=True)
    ]
    first = [
        all(scores[wanted] > score for item, score in scores.items() if item != wanted)
        for scores, wanted in zip(candidates, HELD_OUT, strict=True)
    ]
    first_loss, last_loss = float(losses[0]), float(losses[-1])
    metrics = {
        **loss_metrics(losses),
        "hit_at_1": Metric("Held-out Hit@1", sum(first) / len(first)),
        "last_item_bound": Metric("Bound for the last item alone", _last_item_bound()),
    }
    table = Heatmap(
        title="Same last item, different next item",
        description="Each two rows end in the same item and need different answers, and of the items outside a "
        f"history the held-out one scores highest in {sum(first[:SHOWN])} of these {SHOWN} rows.",
        x_label="Candidate item",
        y_label="History ends in",
        rows=[" → ".join(map(str, history[-2:])) for history in HISTORIES[:SHOWN]],
        columns=[str(item) for item in range(1, ITEMS + 1)],
        values=[[scores.get(item, math.nan) for item in range(1, ITEMS + 1)] for scores in candidates[:SHOWN]],
        value_label="Score",
        marked=[(user, item - 1) for user, item in enumerate(HELD_OUT[:SHOWN])],
        marked_label="Held out",
    )
    failure = None
    if sum(first) < LEAST_HITS:
        failure = f"The held-out item is first for {sum(first)} of {len(first)} users; it must be for {LEAST_HITS}."
    elif not 0 <= last_loss < first_loss / 2:
        failure = f"The loss goes from {first_loss:.3g} to {last_loss:.3g}; it must halve, and never be negative."
    return Findings(metrics, [loss_curves(losses, reference["losses"]), table], failure)


def _last_item_bound() -> float:
    """The best accuracy from the last item alone: all who share that item get one answer, at best the commonest."""
    steps = Counter((history[-1], wanted) for history, wanted in zip(HISTORIES, HELD_OUT, strict=True))
    majorities = {last: count for (last, _), count in reversed(steps.most_common())}
    return sum(majorities.values()) / len(HISTORIES)
