import math

import oracle
from torch import Tensor
from training import FILLERS, HELD_OUT, MASKED, SYNONYMS, TRAINED, WORDS, make_triples

from grader.charts import Chart, Heatmap
from grader.checks import Findings, Metric, Outputs, diverged, loss_curves, loss_metrics

LABEL = "Training teaches every query word its synonym, and ranks every held-out triple right."

HIGHEST_LOSS = 0.35
QUERY = ["cheap", "quick", "car", "fix"]
DOCUMENT = ["auto", "repair", "for", "budget", ",", "and", "fast"]

Table = list[list[float]]
Triples = tuple[Tensor, Tensor, Tensor]
TRAINING_TRIPLES, HELD_OUT_TRIPLES = make_triples(TRAINED), make_triples(HELD_OUT)


def assess(yours: Outputs, reference: Outputs) -> Findings:
    lengths = yours["table"].square().sum(dim=1, keepdim=True)
    # An embedding of no length, or of an infinite one, has no cosines.
    embeddings = yours["table"].where((lengths > 0) & lengths.isfinite(), math.nan)
    if findings := diverged(yours | {"table": embeddings}, reference):
        return findings
    table = embeddings.tolist()
    loss = oracle.loss(*_scores(table, TRAINING_TRIPLES))
    positives, negatives = _scores(table, HELD_OUT_TRIPLES)
    accuracy = sum(map(float.__gt__, positives, negatives)) / len(positives)
    candidates = [*SYNONYMS.values(), *FILLERS]
    found = sum(_best_match(table, word, candidates) == SYNONYMS[word] for word in SYNONYMS) / len(SYNONYMS)
    metrics = {
        **loss_metrics(yours["losses"]),
        "held_out_accuracy": Metric("Held-out pair accuracy", accuracy),
        "synonyms_found": Metric("Synonyms found", found),
    }
    charts: list[Chart] = [loss_curves(yours["losses"], reference["losses"]), _similarity_map(table)]
    return Findings(metrics, charts, _failure(loss, float(yours["losses"][-1]), accuracy, found))


def _failure(loss: float, reported: float, accuracy: float, found: float) -> str | None:
    """Rounding can change which token wins a maximum, so the trained model is judged, and not its loss curve."""
    if abs(loss - reported) > 1e-4:
        return f"Your functions give the trained embeddings a loss of {reported:.4g}; it is really {loss:.4g}."
    if loss > HIGHEST_LOSS:
        return f"Training ended at a loss of {loss:.4g}; it must reach {HIGHEST_LOSS}."
    if found < 1:
        return f"Only {found:.0%} of the query words match their own synonym best; all must."
    if accuracy < 1:
        return f"Only {accuracy:.0%} of the held-out triples are ranked right; all must be."
    return None


def _similarity_map(table: Table) -> Heatmap:
    kept = [word for word in DOCUMENT if word not in MASKED]
    best = [_best_match(table, word, kept) for word in QUERY]
    matches = ", ".join(f"“{word}” takes “{match}”" for word, match in zip(QUERY, best, strict=True))
    return Heatmap(
        title="Token similarities for an unseen query",
        description=f"The score sums the outlined cells, never the masked comma: {matches}.",
        x_label="Document token",
        y_label="Query token",
        rows=QUERY,
        columns=DOCUMENT,
        values=[[_cosine(table, word, other) if other in kept else None for other in DOCUMENT] for word in QUERY],
        value_label="Cosine",
        marked=list(enumerate(map(DOCUMENT.index, best))),
        marked_label="Best match",
    )


def _scores(table: Table, triples: Triples) -> tuple[list[float], list[float]]:
    queries, documents = ([[table[word] for word in row] for row in each.tolist()] for each in triples[:2])
    scores = oracle.scores(queries, documents, triples[2].tolist())
    return scores[0::2], scores[1::2]


def _best_match(table: Table, word: str, candidates: list[str]) -> str:
    return max(candidates, key=lambda other: _cosine(table, word, other))


def _cosine(table: Table, word: str, other: str) -> float:
    return oracle.cosine(table[WORDS.index(word)], table[WORDS.index(other)])
