import functools
from collections import Counter

from training import LIKED, make_triples

from grader.charts import Heatmap
from grader.checks import Findings, Metric, Outputs, diverged, loss_curves, loss_metrics, straying

LABEL = "Training follows the reference's, and gets all 24 comparisons right."

TRIPLES: list[list[int]] = make_triples(~LIKED).tolist()
LIKES: list[tuple[int, int]] = [(u, i) for u, i in LIKED.nonzero().tolist()]


def assess(yours: Outputs, reference: Outputs) -> Findings:
    if findings := diverged(yours, reference):
        return findings
    scores = (yours["w"] @ yours["h"].T).tolist()
    accuracy = sum(scores[u][i] > scores[u][j] for u, i, j in TRIPLES) / len(TRIPLES)
    # An item is among the best two only if it beats four others outright.
    found = sum(sum(scores[u][i] > other for other in scores[u]) >= 4 for u, i in LIKES)
    metrics = {
        **loss_metrics(yours["losses"]),
        "pair_accuracy": Metric("Pair accuracy", accuracy),
        "recall_at_2": Metric("Recall@2", found / len(LIKES)),
        "global_order_bound": Metric("Bound for one shared ranking", _shared_ranking_bound()),
    }
    table = Heatmap(
        title="Each user's item scores",
        description=f"A user's two liked items should lead that row, and {found} of the {len(LIKES)} do.",
        x_label="Item",
        y_label="User",
        rows=list("012"),
        columns=list("012345"),
        values=scores,
        value_label="Score",
        marked=LIKES,
        marked_label="Liked",
    )
    failure = straying(yours, reference, 1e-6, losses="the loss curve", w="the user table", h="the item table")
    return Findings(metrics, [loss_curves(yours["losses"], reference["losses"]), table], failure)


@functools.cache
def _shared_ranking_bound() -> float:
    """The best accuracy of one ranking for all users: it can only order each pair of items as most users do."""
    wanted = Counter((i, j) for _, i, j in TRIPLES)
    pairs = {(min(pair), max(pair)) for pair in wanted}
    return sum(max(wanted[i, j], wanted[j, i]) for i, j in pairs) / len(TRIPLES)
