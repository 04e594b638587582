import math
from collections.abc import Iterator

from torch import Tensor

from grader.checks import Claim, Draw, Learner, Tier, basics, check, floats, probe

IMAGES, TEXTS, LOG_5 = floats([[2, 0], [0, 5]]), floats([[1, 0], [3, 4]]), floats(math.log(5))


def draw_vectors(draw: Draw, *shape: int) -> Tensor:
    """The first coordinate is at least 1, so that no vector, and no mean of directions, is near zero."""
    vectors = draw.floats(*shape, scale=3)
    vectors[..., 0] = 1 + vectors[..., 0].abs()
    return vectors


def draw_tables(draw: Draw) -> tuple[Tensor, Tensor, Tensor]:
    width = draw.size(2, 6)
    images, texts = draw_vectors(draw, draw.size(2, 4), width), draw_vectors(draw, draw.size(3, 5), width)
    return images, texts, floats(draw.number(1.5, 2))


def draw_pairs(draw: Draw) -> tuple[Tensor, Tensor, Tensor]:
    shape = draw.size(3, 6), draw.size(2, 5)
    return draw_vectors(draw, *shape), draw_vectors(draw, *shape), floats(draw.number(1.5, 2))


def draw_prompts(draw: Draw) -> tuple[Tensor]:
    return (draw_vectors(draw, draw.size(2, 4), draw.size(2, 5), draw.size(3, 6)),)


def stays_finite(result: Tensor, gradients: dict[str, Tensor]) -> Iterator[Claim]:
    count = sum(int((~each.isfinite()).sum()) for each in (result, *gradients.values()))
    yield Claim("the count of values and gradients that are NaN or infinite", count, 0, 0)


clip_logits = basics("clip_logits", draw_tables)
clip_loss = basics("clip_loss", draw_pairs)
class_embeddings = basics("class_embeddings", draw_prompts)


@check(Tier.T1)
def logits_by_hand(learner: Learner) -> None:
    """A logit is a cosine times the scale, with a row for each image."""
    learner.clip_logits(IMAGES, TEXTS, LOG_5).matches(
        [[5, 3], [0, 4]], "The texts point along (1, 0) and (0.6, 0.8), the images along the axes, and the scale is 5."
    )


@check(Tier.T2)
def any_table(learner: Learner, draw: Draw) -> None:
    """Any sizes, lengths and scales up to 100 work."""
    for n, m, length, scale in ((1, 4, 0.1, 0.5), (4, 1, 50, 14), (3, 3, 1, 99)):
        images, texts = length * draw_vectors(draw, n, 3), -length * draw_vectors(draw, m, 3)
        learner.clip_logits(images, texts, floats(math.log(scale)))


@check(Tier.T1)
def loss_by_hand(learner: Learner) -> None:
    """The loss is the mean over the rows and the columns."""
    learner.clip_loss(IMAGES, TEXTS, LOG_5).matches(
        0.116264, "The rows cost 0.126928 and 0.018150, and the columns 0.006715 and 0.313262."
    )
    learner.clip_loss(IMAGES[:1], TEXTS[1:], LOG_5).matches(0, "With one pair there is nothing else to pick.")


@check(Tier.T2)
def large_scale(learner: Learner, draw: Draw) -> None:
    """The loss stays right at a scale near 100, and finite in float32."""
    images, log_scale = draw_vectors(draw, 4, 3), floats(math.log(99))
    for texts in (images + draw.floats(4, 3, scale=0.1), -images):
        learner.clip_loss(images, texts, log_scale)
        learner.clip_loss(images.float(), texts.float(), log_scale.float()).satisfies(stays_finite)


@check(Tier.T1)
def embeddings_by_hand(learner: Learner) -> None:
    """Each wording counts alike, and the result has length 1."""
    learner.class_embeddings(TEXTS[None]).matches(
        [[0.894427, 0.447214]], "(1, 0) and (0.6, 0.8) average to (0.8, 0.4), whose length is 0.894427."
    )


@check(Tier.T2)
def any_prompts(learner: Learner, draw: Draw) -> None:
    """There may be one class, one wording, or as many of each as coordinates, and vectors may be short."""
    for shape in ((1, 3, 4), (3, 1, 4), (3, 3, 3)):
        learner.class_embeddings(draw_vectors(draw, *shape))
    learner.class_embeddings(TEXTS[None] / 10)


@probe
def overflow(learner: Learner) -> None:
    learner.clip_loss(IMAGES.float(), TEXTS.float(), floats(4.5).float()).satisfies(stays_finite)
