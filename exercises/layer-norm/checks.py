from scenarios import layer_norm, new_norm, rms_norm
from torch import Tensor

from grader.checks import Draw, Learner, Tier, basics, check, floats, probe

SHAPES = ((5,), (1, 4), (3, 3), (2, 3, 4), (2, 1, 3, 5))
# The zeros count in each mean, so the first output is over 6.
ONE_HOT = floats([1, *[0] * 39])


def sample(draw: Draw, shape: tuple[int, ...] = ()) -> tuple[Tensor, float, Tensor, Tensor]:
    shape = shape or (draw.size(2, 4), draw.size(3, 7))
    return draw.floats(*shape, scale=3), draw.number(0.2, 0.6), draw.floats(shape[-1], scale=2), draw.floats(shape[-1])


layer_basics = basics(layer_norm, sample)
rms_basics = basics(rms_norm, lambda draw: sample(draw)[:3])


@check(Tier.T1)
def layer_by_hand(learner: Learner) -> None:
    """A new LayerNorm has its own `weight` and `bias`, and turns (1, 7) into (−1, 1)."""
    learner.run(new_norm, "LayerNorm", floats([1, 7])).matches({"output": [-1, 1]}, "(1 − 4, 7 − 4) / √9 = (−1, 1).")


@check(Tier.T1)
def rms_by_hand(learner: Learner) -> None:
    """A new RMSNorm has its own `weight`, and turns (1, 7) into (0.2, 1.4)."""
    learner.run(new_norm, "RMSNorm", floats([1, 7])).matches({"output": [0.2, 1.4]}, "(1, 7) / √25 = (0.2, 1.4).")


@check(Tier.T2)
def layer_axes(learner: Learner, draw: Draw) -> None:
    """Only the last axis is normalized, and `eps` is 1e-5 by default."""
    for shape in SHAPES:
        learner.run(layer_norm, *sample(draw, shape))
    # These entries stay exact in float32 when the scenario adds 1.
    learner.run(layer_norm, floats([1, -3, 2, 0]) / 1024, 0.0, *sample(draw, (4,))[2:])
    learner.run(new_norm, "LayerNorm", draw.floats(3, 6, scale=0.005))
    learner.run(new_norm, "LayerNorm", ONE_HOT)


@check(Tier.T2)
def rms_axes(learner: Learner, draw: Draw) -> None:
    """Only the last axis is normalized, and `eps` is 1e-6 by default."""
    for shape in SHAPES:
        learner.run(rms_norm, *sample(draw, shape)[:3])
    learner.run(rms_norm, draw.floats(3, 6, scale=0.002), 0.0, draw.floats(6, scale=2))
    learner.run(new_norm, "RMSNorm", draw.floats(3, 6, scale=0.002))
    learner.run(new_norm, "RMSNorm", ONE_HOT)


@probe
def new_layer_norm(learner: Learner) -> None:
    learner.run(new_norm, "LayerNorm", floats([[[1, 7], [2, 0]]]))


@probe
def new_rms_norm(learner: Learner) -> None:
    learner.run(new_norm, "RMSNorm", floats([[[1, 7], [2, 0]]]))
