from scenarios import new_module, switch_modes, train_then_evaluate, two_modules
from torch import Tensor

from grader.checks import Draw, Learner, Tier, basics, check, floats


def sample(draw: Draw) -> tuple[Tensor, Tensor, Tensor, Tensor, float, float]:
    """eps is large, so that adding it in the wrong place changes the result by more than rounding does."""
    rows, features = draw.size(3, 6), draw.size(2, 4)
    x, later = draw.floats(rows, features, scale=3), draw.floats(draw.size(2, 4), features, scale=3)
    weight, bias = draw.floats(features, scale=2), draw.floats(features)
    return x, later, weight, bias, draw.number(0.5, 1), draw.number(0.2, 0.4)


@check(Tier.T0)
def parameters_and_buffers(learner: Learner, draw: Draw) -> None:
    """A new module has its two parameters and two buffers."""
    learner.run(new_module, draw.size(2, 5))


batch_norm = basics(train_then_evaluate, sample)


@check(Tier.T1)
def by_hand(learner: Learner) -> None:
    """Training uses the biased variance, and stores the unbiased one."""
    learner.run(switch_modes, [floats([[1], [5]]), floats([[2]])], [True, False], {}).matches(
        {
            "output of call 1": [[-1], [1]],
            "running_mean after call 1": [0.3],
            "running_var after call 1": [1.7],
            "output of call 2": [[1.303837]],
        },
        "The mean is 3, and the squares sum to 8. So training divides by √(8 / 2), and the buffers become "
        "0.1 · 3 and 0.9 + 0.1 · 8 / 1. Evaluation gives (2 − 0.3) / √1.7.",
    )


@check(Tier.T2)
def running_statistics(learner: Learner, draw: Draw) -> None:
    """With any eps and momentum, every training call moves the buffers, and no evaluation does."""
    batches = [2 + draw.floats(rows, 3, scale=3) for rows in (1, 3, 2, 4, 5)]
    learner.run(switch_modes, batches, [False, True, True, False, True], {"momentum": draw.number(0.6, 0.8)})
    learner.run(switch_modes, batches[1:3], [True, True], {"eps": 0.5}).without_grad()
    for momentum in (0.0, 1.0):
        learner.run(switch_modes, batches[1:3], [True, False], {"momentum": momentum, "eps": 0.5})
    learner.run(switch_modes, [draw.floats(6, 3, scale=0.01)], [True], {})
    learner.run(switch_modes, [floats([[0.01], [-0.01], [0.03]]), floats([[30]])], [True, False], {"eps": 0.0})


@check(Tier.T2)
def no_shared_state(learner: Learner, draw: Draw) -> None:
    """Two modules share nothing."""
    learner.run(two_modules, (2 + draw.floats(4, 3)).float()).without_grad()
