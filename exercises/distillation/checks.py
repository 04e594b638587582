import math

from torch import Tensor

from grader.checks import Draw, Learner, Tier, basics, check, floats, ids, probe


def sample(draw: Draw) -> tuple[Tensor, Tensor, Tensor, float, float]:
    rows, classes = draw.size(2, 4), draw.size(3, 6)
    student, teacher = draw.floats(rows, classes, scale=4), draw.floats(rows, classes, scale=4)
    return student, teacher, draw.ids(classes, rows), draw.number(2, 4), draw.number(0.6, 0.9)


distillation_loss = basics("distillation_loss", sample)


@check(Tier.T1)
def by_hand(learner: Learner) -> None:
    """The loss mixes T² times the divergence with the cross-entropy."""
    learner.distillation_loss(floats([[0, 0]]), floats([[2 * math.log(3), 0]]), ids([0]), 2.0, 0.75).matches(
        0.565723, "p = (¾, ¼) and q = (½, ½), so KL = 0.130812. Then 0.75 · 4 · 0.130812 + 0.25 · log 2 = 0.565723."
    )


@check(Tier.T1)
def student_agrees(learner: Learner) -> None:
    """A student that agrees with the teacher pays only the hard term, at temperature 1."""
    learner.distillation_loss(floats([[2, 0]]), floats([[3, 1]]), ids([1]), 4.0, 0.5).matches(
        1.063464, "Both rows have the same probabilities, so KL = 0. Then 0.5 · log(1 + e²) = 1.063464."
    )


@check(Tier.T2)
def any_settings(learner: Learner, draw: Draw) -> None:
    """Any sizes and temperature work, and so does either term alone."""
    for rows, classes, temperature, alpha in ((3, 5, 3.0, 1.0), (5, 2, 3.0, 0.0), (4, 4, 0.5, 0.3), (1, 6, 10.0, 0.8)):
        student, teacher = draw.floats(2, rows, classes, scale=3 * temperature)
        learner.distillation_loss(student.clone(), teacher.clone(), draw.ids(classes, rows), temperature, alpha)
    # The models agree on the first row, which still counts in the mean.
    learner.distillation_loss(floats([[0.1, 0], [0.1, 0]]), floats([[0.1, 0], [0, 0.1]]), ids([0, 1]), 0.05, 1.0)


@check(Tier.T2)
def confident_models(learner: Learner, draw: Draw) -> None:
    """Logits up to ±30·T work, also where the two models disagree."""
    student = floats([[29, -29, 0], [-29, 29, 28]]) + draw.floats(2, 3)
    teacher = floats([[-29, 29, 0], [29, 28, -29]]) + draw.floats(2, 3)
    for temperature in (1.0, 4.0, 20.0):
        learner.distillation_loss(temperature * student, temperature * teacher, ids([1, 0]), temperature, 0.5)
    # In float32 the gradient of log(p / q) overflows here, though the formula is sound.
    learner.distillation_loss(student.float(), teacher.float(), ids([1, 0]), 1.0, 0.5).without_grad()


@probe
def one_term_at_a_time(learner: Learner) -> None:
    student, teacher = floats([[1, 0, 3], [2, 4, 0]]), floats([[4, 1, 0], [0, 1, 3]])
    for temperature, alpha in ((1.0, 1.0), (2.0, 1.0), (2.0, 0.0)):
        learner.distillation_loss(student, teacher, ids([0, 1]), temperature, alpha)
    learner.distillation_loss(floats([[20, -20]]), floats([[-20, 20]]), ids([0]), 1.0, 1.0)
