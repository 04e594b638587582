import torch
from reference import normal_levels

from grader.checks import Draw, Learner, Tier, basics, check, floats, ids, probe

EXAMPLE = floats([-1, 0, 0.25, 1])
# No midpoint between these is a whole number of tenths.
LEVELS = floats([-1, -0.3, 0, 0.25, 0.5, 1])
HUNDREDTHS = floats(range(-100, 101)) / 100


def weights_in_tenths(draw: Draw) -> tuple[object, ...]:
    count, block = draw.size(2, 3), draw.size(4, 7)
    tenths = draw.ids(19, count, block).double() - 9
    tenths[range(count), draw.ids(block, count)] = floats([-10, 10, -10][:count])
    return (tenths * floats([[0.2], [0.05], [1]][:count])).flatten(), LEVELS, block


def codes_and_scales(draw: Draw) -> tuple[object, ...]:
    count = draw.size(2, 3)
    return draw.ids(len(LEVELS), count, draw.size(4, 6)), 2 + draw.floats(count), LEVELS


levels = basics("normal_levels", lambda draw: (draw.size(2, 5), draw.number(0.8, 0.95)))
quantizing = basics("quantize", weights_in_tenths)
dequantizing = basics("dequantize", codes_and_scales)


@check(Tier.T1)
def published_levels(learner: Learner) -> None:
    """The defaults give the levels of NF4, and other widths work too."""
    expected = floats([-1, 0, 0.337915, 1]).float()
    learner.normal_levels(2).matches(
        expected, "Halfway from 0.5 to the offset is 0.7339, and 0.6245 / 1.8481 = 0.3379."
    )
    learner.normal_levels()
    learner.normal_levels(3, 0.8)
    learner.normal_levels(8, 0.99)


@check(Tier.T1)
def quantize_by_hand(learner: Learner) -> None:
    """Each block has its own scale, and each weight takes the nearest level."""
    call = learner.quantize(floats([1, -4, 3, 0.2, 0.06, -0.04]), EXAMPLE, 3)
    call.matches((ids([[2, 0, 3], [3, 2, 1]]), floats([4, 0.2])), "w / s is 0.25, −1, 0.75 and 1, 0.3, −0.2.")


@check(Tier.T1)
def block_of_zeros(learner: Learner) -> None:
    """A block of zeros has the scale 0, and the code of the level 0."""
    call = learner.quantize(floats([0, 0, 2, -2]), LEVELS, 2)
    call.matches((ids([[2, 2], [5, 0]]), floats([0, 2])), "The level 0 has the index 2.")


@check(Tier.T2)
def real_weights(learner: Learner, draw: Draw) -> None:
    """Small weights get their nearest level, of few levels or many, in blocks of any size."""
    nf4 = normal_levels().double()
    for count, block in ((3, 64), (1, 16), (4, 4), (5, 1)):
        blocks = torch.from_numpy(draw.rng.normal(0, 0.02, (count, block)))
        blocks += 0.002 * blocks.sign()
        scaled = blocks / blocks.abs().amax(1, keepdim=True)
        halfway = ((scaled[..., None] - (nf4[1:] + nf4[:-1]) / 2).abs() < 0.002).any(-1)
        learner.quantize(blocks.masked_fill(halfway, 0).flatten(), nf4, block)
    learner.quantize(floats([5e-5, 4e-5, -1e-5]), LEVELS, 3)
    learner.quantize(floats([2, -2, 1]), HUNDREDTHS, 3)


@check(Tier.T1)
def dequantize_by_hand(learner: Learner) -> None:
    """A weight is its level times its block's scale."""
    call = learner.dequantize(ids([[2, 0, 3], [3, 2, 1]]), floats([4, 0.2]), EXAMPLE)
    call.matches([1, -4, 4, 0.2, 0.05, 0], "4 · (0.25, −1, 1), and 0.2 · (1, 0.25, 0).")
    learner.dequantize(ids([[0, 3], [1, 1]]), floats([2, 0]), EXAMPLE).matches(
        [-2.0, 2, 0, 0], "2 · (−1, 1), and zeros."
    )
    learner.dequantize(ids([[2]]), floats([8]), EXAMPLE).matches([2.0], "8 · 0.25.")
    learner.dequantize(ids([[200, 50]]), floats([2]), HUNDREDTHS).matches([2.0, -1], "2 · (1, −0.5).")


@probe
def negative_peak(learner: Learner) -> None:
    learner.quantize(floats([-10, 1, 4, 2]), LEVELS, 4)
