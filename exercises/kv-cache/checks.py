import torch
from scenarios import Chunks, decode, reset_between, two_caches

from grader.checks import Draw, Learner, Tier, basics, check, floats, probe


def chunks(draw: Draw, B: int, H: int, D: int, *lengths: int) -> Chunks:
    return [
        (draw.floats(B, H, T, D, scale=2), draw.floats(B, H, T, D, scale=2), draw.floats(B, H, T, D, scale=3))
        for T in lengths
    ]


def means_of(*values: list[float]) -> Chunks:
    """With queries of 0, each output is the mean of the values that it sees."""
    columns = [floats(chunk).reshape(1, 1, -1, 1) for chunk in values]
    return [(torch.zeros_like(v), torch.ones_like(v), v) for v in columns]


def sample(draw: Draw) -> tuple[object, ...]:
    return (chunks(draw, draw.size(1, 2), draw.size(1, 3), draw.size(2, 5), draw.size(2, 4), 1, draw.size(2, 3)),)


decoding = basics(decode, sample)


@check(Tier.T1)
def by_hand(learner: Learner) -> None:
    """Each query sees the earlier chunks, and its own chunk up to itself."""
    outputs = [[[2.0], [3.0]], [[4.0]], [[5.0], [6.0]]]
    expected = {f"output of chunk {number}": floats([[rows]]) for number, rows in enumerate(outputs, 1)}
    call = learner.run(decode, means_of([2, 4], [6], [8, 10]))
    call.matches(expected, "Equal scores give the running means of 2, 4, 6, 8 and 10.")


@check(Tier.T2)
def any_chunks(learner: Learner, draw: Draw) -> None:
    """A sequence may be cut anywhere, in any batch, and may be long."""
    learner.run(decode, chunks(draw, 2, 3, 4, 1, 1, 1, 1))
    learner.run(decode, chunks(draw, 3, 2, 5, 1, 4, 2, 7))
    learner.run(decode, chunks(draw, 3, 3, 3, 3, 3, 3))
    learner.run(decode, chunks(draw, 1, 1, 2, 40, 30, 1))
    # Over 1,024 tokens. Only the first has a value, so a cache that forgets it gives 0.
    long = means_of([1000], *[[0.0] * 128] * 8, [0])
    learner.run(decode, [(q, torch.zeros_like(k), v) for q, k, v in long])


@check(Tier.T2)
def resetting(learner: Learner, draw: Draw) -> None:
    """reset() forgets everything, and the sizes may then change."""
    learner.run(reset_between, [chunks(draw, 2, 2, 3, 3, 1), chunks(draw, 2, 2, 3, 2, 1, 1)])
    learner.run(reset_between, [chunks(draw, 2, 2, 2, 2, 1), chunks(draw, 1, 3, 6, 3, 2), chunks(draw, 3, 1, 4, 1)])


@check(Tier.T2)
def separate(learner: Learner, draw: Draw) -> None:
    """Two caches share nothing."""
    learner.run(two_caches, chunks(draw, 1, 2, 3, 2, 2), chunks(draw, 1, 2, 3, 3))


@probe
def small_cases(learner: Learner) -> None:
    learner.run(reset_between, [means_of([2]), means_of([4])])
    learner.run(two_caches, means_of([2], [4]), means_of([8]))
