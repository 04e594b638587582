from collections.abc import Iterator

import torch
from scenarios import step_twice
from torch import Tensor

from grader.checks import Claim, Draw, Learner, Tier, basics, check, floats, frequencies, ids, independent, probe

# Guess 0 is accepted with chance 0.6, guess 1 with 1/3, and the others always. The residual is (0, 0, 0.75, 0.25).
Q, P = floats([0.5, 0.3, 0.1, 0.1]), floats([0.3, 0.1, 0.4, 0.2])
# After the last guess, the target favours the token that it liked least before.
LAST = floats([0.1, 0.75, 0.05, 0.1])


def distributions(draw: Draw, *shape: int) -> tuple[object, ...]:
    weights = 1.5 + draw.floats(*(shape or (draw.size(2, 3), draw.size(4, 6))))
    weights[..., 0] += 3
    q = weights / weights.sum(-1, keepdim=True)
    return q.roll(1, -1), q


def two_rows(draw: Draw, pattern: list[list[int]], times: int) -> tuple[Tensor, Tensor, Tensor]:
    """Q and P everywhere, with the tokens renamed at each position of each row, so that a wrong index shows."""
    G, shuffle = len(pattern[0]), draw.permutation(4)
    names = torch.stack([torch.stack([shuffle.roll(i + 2 * row) for i in range(G)]) for row in range(2)])
    guesses = (names == ids(pattern)[..., None]).long().argmax(-1)
    p = torch.cat([P[names], LAST[names[:, -1:]]], dim=1)
    return guesses.repeat(times, 1), Q[names].repeat(times, 1, 1), p.repeat(times, 1, 1)


def follows_the_rule(result: tuple[Tensor, Tensor], guesses: Tensor, q: Tensor, p: Tensor) -> Iterator[Claim]:
    G = guesses.shape[1]
    for row in range(2):
        n, token = result[0][row::2], result[1][row::2]
        accept = (p[row, :G] / q[row])[range(G), guesses[row]].clamp(max=1).double()
        reached = torch.cat([accept.new_ones(1), accept.cumprod(0)])
        chances = reached * torch.cat([1 - accept, accept.new_ones(1)])
        yield from frequencies(f"the values of n for row {row} and its copies", n, chances)
        for i in chances.nonzero().flatten().tolist():
            weights = (p[row, i] - q[row, i]).relu() if i < G else p[row, G]
            yield from frequencies(f"the tokens of row {row} where n = {i}", token[n == i], weights / weights.sum())


def fresh(result: dict[str, tuple[Tensor, Tensor]]) -> Iterator[Claim]:
    (n, token), (n_again, token_again) = result["first"], result["second"]
    yield independent("accepting in two calls", n > 0, n_again > 0)
    yield independent("token 2 in two calls", token == 2, token_again == 2)


residuals = basics("residual", distributions)
steps = basics("speculative_step", lambda draw: two_rows(draw, [[0, 0], [2, 1]], 500), satisfying=follows_the_rule)


@check(Tier.T1)
def residual_by_hand(learner: Learner) -> None:
    """The residual is what the draft gives too little, rescaled."""
    call = learner.residual(floats([0.3, 0.4, 0.3]), floats([0.6, 0.2, 0.2]))
    call.matches([0, 2 / 3, 1 / 3], "max(0, p − q) is (0, 0.2, 0.1), which sums to 0.3.")


@check(Tier.T2)
def residual_of_any_shape(learner: Learner, draw: Draw) -> None:
    """Each distribution gets its own residual, under any leading axes, and however near the draft is."""
    for shape in ((1, 2), (4, 4), (2, 3, 5)):
        learner.residual(*distributions(draw, *shape))
    learner.residual(torch.lerp(Q, P, 0.02), Q)


@check(Tier.T1)
def certain_outcomes(learner: Learner) -> None:
    """A single row gives one count and one token."""
    q, p = floats([[[1e-15, 1]]]), floats([[[1, 1e-15], [1e-15, 1]]])
    call = learner.speculative_step(ids([[0]]), q, p)
    call.matches((ids([1]), ids([1])), "p ≥ q, so the guess is accepted, and the next position is sure of token 1.")
    q, likelier = floats([1e-4, 1 - 1e-4]).repeat(1, 9, 1), floats([2e-4, 1 - 2e-4]).repeat(1, 9, 1)
    call = learner.speculative_step(ids([[0] * 9]), q, torch.cat([likelier, p[:, 1:]], dim=1))
    call.matches((ids([9]), ids([1])), "All nine guesses are unlikely, but p ≥ q, so all are accepted.")


@check(Tier.T2)
def accepts_and_replaces(learner: Learner, draw: Draw) -> None:
    """Guesses are accepted with chance p/q up to the first rejection, and the token comes from the right place."""
    learner.speculative_step(*two_rows(draw, [[0, 2, 0], [0, 0, 1]], 2000)).satisfies(follows_the_rule)
    learner.speculative_step(*two_rows(draw, [[1], [3]], 1500)).satisfies(follows_the_rule)


@check(Tier.T2)
def independent_calls(learner: Learner) -> None:
    """Each call draws afresh."""
    guesses, q, p = ids([[0]]).repeat(1000, 1), Q.repeat(1000, 1, 1), P.repeat(1000, 2, 1)
    learner.run(step_twice, guesses, q, p).satisfies(fresh)


@probe
def likely_and_unlikely_guesses(learner: Learner, draw: Draw) -> None:
    learner.speculative_step(*two_rows(draw, [[3, 3, 0], [0, 0, 0]], 2000)).satisfies(follows_the_rule)
