import math
from itertools import combinations
from statistics import fmean

import oracle
import torch
from training import CLUSTERS, CODEWORDS, GROUPS, ITEMS, LEVELS, make_items, reconstruction_errors, running_sums

from grader.charts import Heatmap, Lines, Series
from grader.checks import Findings, Metric, Outputs

LABEL = "Training reconstructs the items, gives each cluster its own first code, and gives each item its own ID."

HIGHEST_ERROR = 0.4
CONTENT = make_items()
GROUP_NAMES = ["A1", "A2", "B1", "B2", "C1", "C2", "D1", "D2"]


def assess(yours: Outputs, reference: Outputs) -> Findings:
    # Even a model full of NaN gives codes, but they mean nothing.
    if not all(bool((yours[name].abs() < 1e50).all()) for name in ("encoder", "decoder", "codebooks", "quantization")):
        return Findings({}, [_error_curves(yours)], "Training gave NaN, or numbers that grew without bound.")
    codes = yours["ids"][:, :LEVELS]
    if not bool(((codes >= 0) & (codes < CODEWORDS)).all()):
        return Findings({}, [_error_curves(yours)], "Training gave IDs whose codes are not indices of codewords.")
    rows: oracle.Codes = codes.tolist()
    errors = reconstruction_errors(CONTENT, running_sums(yours["codebooks"], codes), yours["decoder"]).tolist()
    size = ITEMS // CLUSTERS
    pairs = list(combinations(range(ITEMS), 2))
    agreement = fmean((rows[i][0] == rows[j][0]) == (i // size == j // size) for i, j in pairs)
    metrics = {
        "coarse_error": Metric("Error from the first code", errors[0]),
        "final_error": Metric("Error from all three", errors[-1]),
        "cluster_agreement": Metric("Cluster agreement", agreement),
        "distinct_codes": Metric("Distinct codes", len(set(map(tuple, rows)))),
        "distinct_ids": Metric("Distinct IDs", len(set(map(tuple, yours["ids"].tolist())))),
    }
    return Findings(metrics, [_error_curves(yours), _prefix_map(rows)], _failure(yours, rows, errors[-1], agreement))


def _failure(yours: Outputs, rows: oracle.Codes, error: float, agreement: float) -> str | None:
    """Rounding can change which codeword is nearest, so the trained model is judged, and not its loss curve."""
    loss = oracle.loss(torch.matmul(CONTENT, yours["encoder"]).tolist(), yours["codebooks"].tolist(), rows)
    if not math.isclose(reported := float(yours["quantization"]), loss, rel_tol=1e-4):
        return f"Your function gives the trained model a quantization loss of {reported:.4g}; it is really {loss:.4g}."
    if error > HIGHEST_ERROR:
        return f"Training ended at a reconstruction error of {error:.4g}; it must reach {HIGHEST_ERROR}."
    if agreement < 1:
        return "The first codes do not follow the clusters: each cluster must have one of its own."
    if yours["ids"].tolist() != oracle.unique_ids(rows):
        return "The IDs' last tokens do not count the earlier items with the same codes."
    return None


def _error_curves(yours: Outputs) -> Lines:
    curves = yours["errors"].tolist()
    course = (
        f"ends at {curves[0][-1]:.3g} from one code, {curves[1][-1]:.3g} from two, and {curves[2][-1]:.3g} from three"
        if yours["errors"].isfinite().all()
        else "becomes NaN or infinite"
    )
    return Lines(
        title="Reconstruction error during training",
        description=f"The error {course}.",
        x_label="Step",
        y_label="Squared error",
        series=[
            Series(label=label, values=curve)
            for label, curve in zip(("1 code", "2 codes", "3 codes"), curves, strict=True)
        ],
        log_y=True,
    )


def _prefix_map(rows: oracle.Codes) -> Heatmap:
    size = ITEMS // GROUPS
    members = [range(start, start + size) for start in range(0, ITEMS, size)]
    shared = [
        [fmean(_shared_prefix(rows[i], rows[j]) for i in ours for j in theirs if i != j) for theirs in members]
        for ours in members
    ]
    cells = [(i, j) for i in range(GROUPS) for j in range(GROUPS)]
    siblings = [(i, j) for i, j in cells if GROUP_NAMES[i][0] == GROUP_NAMES[j][0]]
    within = fmean(shared[i][i] for i in range(GROUPS))
    beside = fmean(shared[i][j] for i, j in siblings if i != j)
    across = fmean(shared[i][j] for i, j in cells if (i, j) not in siblings)
    return Heatmap(
        title="Leading codes that two items share",
        description=f"On average, two items share their first {within:.2g} codes within a group, {beside:.2g} "
        f"between the groups of one cluster, and {across:.2g} between clusters.",
        x_label="Group of one item",
        y_label="Group of the other",
        rows=GROUP_NAMES,
        columns=GROUP_NAMES,
        values=[list(row) for row in shared],
        value_label="Mean shared prefix",
        marked=siblings,
        marked_label="Same cluster",
    )


def _shared_prefix(first: list[int], second: list[int]) -> int:
    return next((level for level in range(LEVELS) if first[level] != second[level]), LEVELS)
