from torch import Tensor

from grader.checks import Draw, Learner, Tier, basics, check, floats, probe

IMAGE = floats([[[[1, 2, 3], [4, 5, 6]]]])
KERNEL = floats([[[[1, 0], [0, 2]]]])


def sample(draw: Draw) -> tuple[Tensor, Tensor, Tensor, int, int]:
    channels, outputs = draw.size(1, 3), draw.size(2, 4)
    x = draw.floats(draw.size(1, 3, "B"), channels, draw.size(3, 6, "H"), draw.size(4, 8, "W"))
    weight = draw.floats(outputs, channels, draw.size(2, 3), draw.size(2, 4))
    return x, weight, draw.floats(outputs), draw.size(1, 2), draw.size(0, 2)


conv2d = basics("conv2d", sample)


@check(Tier.T1)
def by_hand(learner: Learner) -> None:
    """Each output is its window times the kernel, summed."""
    learner.conv2d(IMAGE, KERNEL).matches([[[[11, 14]]]], "1 · 1 + 2 · 5 = 11, and 1 · 2 + 2 · 6 = 14.")


@check(Tier.T1)
def stride_and_padding_by_hand(learner: Learner) -> None:
    """The first window starts in the padding, and the next one a stride further."""
    learner.conv2d(IMAGE, KERNEL, None, 2, 1).matches(
        [[[[2, 6], [0, 5]]]], "The windows' diagonals are (0, 1), (0, 3), (0, 0) and (5, 0), each weighted by (1, 2)."
    )


@check(Tier.T2)
def channels_and_bias(learner: Learner, draw: Draw) -> None:
    """Each output channel sums over all the input channels, and adds its own bias once."""
    learner.conv2d(draw.floats(2, 3, 5, 7), draw.floats(4, 3, 2, 3), 2 + draw.floats(4))
    learner.conv2d(draw.floats(3, 3, 5, 5), draw.floats(3, 3, 3, 3), 2 + draw.floats(3))
    learner.conv2d(draw.floats(2, 2, 3, 4), draw.floats(1, 2, 2, 2), 2 + draw.floats(1))


@check(Tier.T2)
def strides_and_paddings(learner: Learner, draw: Draw) -> None:
    """Any stride goes with any padding, also when pixels are left over."""
    for stride, padding in ((1, 1), (2, 0), (2, 1), (3, 2), (4, 0), (2, 4)):
        learner.conv2d(draw.floats(2, 2, 6, 7), draw.floats(3, 2, 3, 2), draw.floats(3), stride, padding)


@check(Tier.T2)
def kernel_sizes(learner: Learner, draw: Draw) -> None:
    """The kernel may be one pixel, one row, one column, the whole image, or fit only with padding."""
    for kh, kw, padding in ((1, 1, 0), (1, 3, 0), (3, 1, 1), (3, 4, 0), (5, 5, 1)):
        learner.conv2d(draw.floats(2, 3, 3, 4), draw.floats(2, 3, kh, kw), padding=padding)
    for image in (IMAGE[:, :, :1], IMAGE[..., :1]):
        learner.conv2d(image.contiguous(), KERNEL, padding=1)


@probe
def special_cases(learner: Learner) -> None:
    learner.conv2d(IMAGE, floats([[[[1, 2], [3, 5]]]]))
    learner.conv2d(IMAGE, floats([[[[2]]]]), None, 2)
    learner.conv2d(IMAGE, floats([[[[1, 2]]]]), None, 1, 1)
    learner.conv2d(floats([[[[1, 2]], [[3, 5]]]]), floats([[[[1]], [[2]]], [[[-1]], [[3]]]]), floats([10, 20]))
    learner.conv2d(floats([[[[1, 2]], [[3, 5]]]]), floats([[[[1, 4]], [[2, -1]]]]))
