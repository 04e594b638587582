from scenarios import Settings, start_afresh, take_steps, two_parameters
from torch import Tensor

from grader.checks import Draw, Learner, Tier, basics, check, floats, probe


def draw_settings(draw: Draw) -> Settings:
    """Every setting is far from its default, so that one in the wrong place changes the result."""
    return {
        "lr": draw.number(0.2, 0.4),
        "betas": (draw.number(0.4, 0.6), draw.number(0.7, 0.8)),
        "eps": draw.number(0.2, 0.5),
        "weight_decay": draw.number(0.4, 0.8),
    }


def sample(draw: Draw) -> tuple[Tensor, Tensor, Settings]:
    shape = draw.size(1, 3), draw.size(2, 4)
    return draw.floats(*shape, scale=2), draw.floats(draw.size(2, 4), *shape, scale=2), draw_settings(draw)


adamw = basics(take_steps, sample)


@check(Tier.T1)
def by_hand(learner: Learner) -> None:
    """With a steady gradient, each step decays the weight and then moves it by lr."""
    learner.run(take_steps, floats([1]), floats([[2], [2]]), {"lr": 0.1, "weight_decay": 0.5}).matches(
        {"p after step 1": [0.85], "p after step 2": [0.7075]},
        "The corrected means are 2 and 4 both times. So 1 · 0.95 − 0.1 = 0.85, and 0.85 · 0.95 − 0.1 = 0.7075.",
    )


@check(Tier.T2)
def many_steps(learner: Learner, draw: Draw) -> None:
    """The means carry over many steps, for any shape, any settings, and tiny or huge gradients."""
    for shape in ((), (4,), (2, 1, 3)):
        learner.run(take_steps, draw.floats(*shape), draw.floats(6, *shape, scale=5), draw_settings(draw))
    learner.run(take_steps, draw.floats(4, scale=0.1), draw.floats(3, 4), {})
    learner.run(take_steps, draw.floats(4), draw.floats(4, 4, scale=1e-8), {"lr": 0.5})
    learner.run(take_steps, draw.floats(4), draw.floats(4, 4, scale=100), {"lr": 0.5, "weight_decay": 0.0})


@check(Tier.T2)
def missing_gradients(learner: Learner, draw: Draw) -> None:
    """Each parameter counts its own steps: it waits when it has no gradient, but not when that is 0."""
    g = list(draw.floats(6, 3, scale=2))
    learner.run(two_parameters, 1 + draw.floats(3), [[None, g[0]], [g[1], g[2]], [g[3], None], [g[4], g[5]]], {}, {})
    learner.run(take_steps, 2 + draw.floats(3), draw.floats(4, 3) * floats([[0], [1], [0], [1]]), draw_settings(draw))


@check(Tier.T2)
def groups(learner: Learner, draw: Draw) -> None:
    """Each group follows its own settings, also when they change or are 0."""
    gradients = [list(pair) for pair in draw.floats(3, 2, 4)]
    learner.run(two_parameters, 2 + draw.floats(4), gradients, draw_settings(draw), draw_settings(draw))
    learner.run(two_parameters, 2 + draw.floats(4), gradients, {"weight_decay": 0.0}, {"lr": 0.0})
    learner.run(take_steps, floats([1]), floats([[1e-8], [-3e-8]]), {"lr": 0.5, "betas": (0.0, 0.0), "eps": 0.0})


@check(Tier.T2)
def no_shared_state(learner: Learner, draw: Draw) -> None:
    """A new optimizer starts afresh."""
    learner.run(start_afresh, draw.floats(4), draw.floats(2, 4))


@probe
def special_cases(learner: Learner) -> None:
    p, g = floats([1]), floats([2])
    learner.run(take_steps, p, floats([[2]]), {"lr": 0.5, "eps": 1.0, "weight_decay": 0.0})
    learner.run(take_steps, p, floats([[0]]), {"lr": 0.5, "weight_decay": 0.5})
    learner.run(two_parameters, p, [[None, g], [g, g]], {}, {})
    learner.run(two_parameters, p, [[g, g], [g, g]], {"lr": 0.5}, {"lr": 0.125})
