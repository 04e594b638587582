import torch
from scenarios import search
from torch import Tensor

from grader.checks import Draw, Learner, Tier, basics, check, floats, probe

EVEN = [0.25] * 4
EXAMPLE = floats([[[0.01, 0.09, 0.5, 0.4], EVEN, [0.01, 0.4, 0.25, 0.34], [0.01, 0.9, 0.06, 0.03]]])


def sample(draw: Draw) -> tuple[object, ...]:
    V, steps = draw.size(3, 4), draw.size(2, 4)
    start, eos = draw.permutation(V)[:2].tolist()
    while True:
        weights = torch.from_numpy(draw.rng.random((steps, V, V))) ** 2 + 0.02
        weights[:2, :, eos] /= 3
        tables = weights / weights.sum(-1, keepdim=True)
        if has_no_ties(tables, start):
            return tables, start, eos, draw.size(2, 4), steps


def has_no_ties(tables: Tensor, start: int) -> bool:
    scores = [tables[0, start].log()]
    for table in tables[1:]:
        scores.append(scores[-1][..., None] + table.log())
    return bool(torch.cat([score.flatten() for score in scores]).sort().values.diff().min() > 2e-5)


def after(start: list[float], a: list[float], b: list[float]) -> Tensor:
    """One table, from the chances of eos, a and b after each token. The start token gets almost no chance."""
    return floats([[[1e-9, *start], EVEN, [1e-9, *a], [1e-9, *b]]])


searching = basics(search, sample)


@check(Tier.T1)
def beats_greedy(learner: Learner) -> None:
    """A beam of 2 finds the sequence that a beam of 1 misses."""
    learner.run(search, EXAMPLE, 0, 1, 2, 2).matches({"tokens": [3, 1], "score": -1.021651}, "log(0.4 · 0.9).")
    learner.run(search, EXAMPLE, 0, 1, 1, 2).matches({"tokens": [2, 1], "score": -1.609438}, "log(0.5 · 0.4).")


@check(Tier.T1)
def ending(learner: Learner) -> None:
    """A hypothesis ends at eos, only if it was kept, and the search goes on without it."""
    call = learner.run(search, after([0.35, 0.6, 0.05], [0.9, 0.06, 0.04], [0.5, 0.3, 0.2]), 0, 1, 2, 3)
    call.matches({"tokens": [2, 1]}, "eos ends first, with 0.35, but a eos has 0.6 · 0.9.")
    table = after([0.35, 0.6, 0.05], [0.5, 0.3, 0.2], [0.5, 0.3, 0.2])
    learner.run(search, table, 0, 1, 2, 3).matches({"tokens": [1]}, "eos has 0.35, and a eos only 0.6 · 0.5.")
    learner.run(search, table, 0, 1, 1, 3).matches({"tokens": [2, 1]}, "With width 1, the first step keeps only a.")
    call = learner.run(search, after([0.2, 0.75, 0.05], [0.05, 0.5, 0.45], [0.3, 0.4, 0.3]), 0, 1, 2, 3)
    call.matches({"tokens": [1]}, "a a and a b overtake eos, at 0.2, but their extensions reach only 0.1875.")


@check(Tier.T1)
def out_of_steps(learner: Learner) -> None:
    """After max_steps, unfinished hypotheses compete with the finished ones."""
    table = after([0.3, 0.6, 0.1], [0.07, 0.9, 0.03], [0.5, 0.3, 0.2])
    learner.run(search, table, 0, 1, 2, 1).matches({"tokens": [2]}, "a has 0.6, and eos 0.3.")
    learner.run(search, table, 0, 1, 2, 3).matches({"tokens": [2, 2, 2]}, "a a a has 0.6 · 0.9 · 0.9, and eos 0.3.")
    table = floats([0.08, 0.09, 0.1, 0.11, 0.13, 0.14, 0.15, 0.2]).repeat(1, 8, 1)
    learner.run(search, table, 0, 1, 1, 64).matches({"tokens": [7] * 64}, "Token 7 is the likeliest at all 64 steps.")


@check(Tier.T1)
def stays_wide(learner: Learner) -> None:
    """Every step keeps the full width, and all of it may come from one parent."""
    first = after([0.15, 0.8, 0.05], [0.4, 0.3, 0.3], [0.4, 0.3, 0.3])
    tables = torch.cat([first, after([0.4, 0.3, 0.3], [0.05, 0.5, 0.45], [0.4, 0.3, 0.3]), EXAMPLE])
    call = learner.run(search, tables, 0, 1, 2, 3)
    call.matches({"tokens": [2, 3, 1]}, "The second step keeps a a and a b, and a b eos has 0.8 · 0.45 · 0.9.")


@check(Tier.T2)
def any_width(learner: Learner, draw: Draw) -> None:
    """Any width works, from 1 to more than there are sequences."""
    for width in (1, 2, 3, 5, 300) * 5:
        tables, start, eos, _, steps = sample(draw)
        learner.run(search, tables, start, eos, width, steps)


@probe
def wide_and_long(learner: Learner) -> None:
    learner.run(search, EXAMPLE, 0, 1, 5, 3)
