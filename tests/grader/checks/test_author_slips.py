"""An author's slip is reported with its file and line, and is never passed over or charged to a learner."""

import asyncio
import shutil
from pathlib import Path

import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from grader.catalog import BrokenExerciseError, read_exercise
from grader.checks.draw import SmallDraw
from grader.judge.suite import Suite

KIT = Path(__file__).parents[1] / "exercises/kit"
CHECK = '''from scenarios import count_twice
from grader.checks import *
import torch
x = floats([1.0, 2.0])
def typo(result): yield frequency("", resutl, 0.5)
def greedy(result, q): yield frequency("", result, q)
@check(Tier.T2)
def slip(learner):
    """A label."""
'''


@pytest.fixture
def kit(tmp_path):
    return shutil.copytree(KIT, tmp_path / "kit")


def planned(kit, *lines):
    (kit / "checks.py").write_text(CHECK + "".join(f"    {line}\n" for line in lines))
    suite = Suite(read_exercise(kit))
    return suite.plan_one(suite.checks[0], 0).cases


@pytest.mark.parametrize(
    ("lines", "place", "cause"),
    [
        (["learner.lengths({1, 2})"], "checks.py: line 10", "a set cannot be passed"),
        (["learner.split(x, x + 1).has_gradients(z=[1, 1])"], "checks.py: line 10", "gradients of z"),
        (["learner.split(x, x + 1).frozen('z')"], "checks.py: line 10", "freezes z"),
        (
            ["with learner.together():", "  learner.normalize(x)", "  learner.coin(1, 0.5)"],
            "checks.py: line 12",
            "one function",
        ),
        (
            ["with learner.together():", "  learner.split(x, -x)", "  learner.split(x, -x).frozen()"],
            "checks.py: line 12",
            "x is live",
        ),
        (["learner.Counter(2)"], "checks.py: line 10", "use it in a scenario"),
        (["learner.run(typo, x)"], "checks.py: line 10", "in scenarios.py"),
        (["learner.run(count_twice, x, x + 1).matches({'totl': 1})"], "checks.py: line 10", "'total again'"),
        (["learner.run(count_twice, x, torch.ones(3))"], "scenarios.py: line 6", "RuntimeError"),
        (["learner.normalize(1.0)"], "reference.py: line 30", "AttributeError"),
        (["learner.coin(9, 0.5).satisfies(typo)"], "checks.py: line 5", "NameError"),
        (["learner.coin(9, 0.5).satisfies(greedy)"], "checks.py: line 10", "asks for q"),
        (["learner.normalize(torch.zeros(2**20 + 1))"], "checks.py: line 10", "cannot be passed"),
        (["pass"], "checks.py: line 7", "calls none"),
    ],
)
def test_a_slip_in_a_check_names_its_line(kit, lines, place, cause):
    with pytest.raises(BrokenExerciseError) as caught:
        planned(kit, *lines)
    assert place in str(caught.value)
    assert cause in str(caught.value)


@pytest.mark.parametrize(
    ("file", "old", "new", "told"),
    [
        ("mistakes.py", '"in words"', '"in wrods"', "mistakes.py: line 4: in sorted_words"),
        ("mistakes.py", '"> p"', '"> > p"', "mistakes.py: line 7: in tails: SyntaxError"),
        ("exercise.toml", '["B"]', '["N"]', "exercise.toml: in rule 2: ValueError: the sample has no size named N"),
        ("exercise.toml", '"fixed"]', '"fxed"]', "has a parameter fxed"),
    ],
)
def test_a_slip_in_another_file_names_it(kit, file, old, new, told):
    def load():
        suite = Suite(read_exercise(kit))
        return asyncio.run(suite.plan(0)), suite.mistakes

    (kit / file).write_text((kit / file).read_text().replace(old, new))
    with pytest.raises(BrokenExerciseError, match=told):
        load()


def test_a_predicate_takes_along_what_a_star_import_gave_it(kit):
    (kit / "checks.py").write_text(CHECK.replace("resutl", "result") + "    learner.coin(9, 0.5).satisfies(typo)\n")
    suite = Suite(read_exercise(kit))
    (case,) = suite.plan_one(suite.checks[0], 0).cases
    exec(case.expected[0].test.definition, names := {})
    assert next(names["typo"](torch.ones(2))).value == 1


def test_a_second_call_can_freeze_its_own_tensors(kit):
    (case,) = planned(kit, "with learner.together():", "  learner.split(x, -x)", "  learner.split(x + 1, -x).frozen()")
    assert [each.requires_grad for each in case.case.inputs.values()] == [True, True, False, False]


def test_slopes_work_on_a_tensor_that_is_passed_by_name(kit):
    (kit / "exercise.toml").write_text(
        (kit / "exercise.toml")
        .read_text()
        .replace('name = "row_maxima"', 'name = "row_maxima"\ndifferentiable = ["b"]')
    )
    (case,) = planned(
        kit, "learner.row_maxima(-x, b=x).upstream(1).follows(lambda a, b: [each + max(b) for each in a], slopes=True)"
    )
    assert case.expected[0].gradients["b"].values.tolist() == pytest.approx([0, 2])


def test_the_largest_tensor_fits_into_a_reply(kit):
    (case,) = planned(kit, "learner.normalize(torch.zeros(2**20, dtype=torch.float64))")
    assert case.case.room > 8 * 2**20


@given(st.integers(0, 1000), st.integers(1, 200), st.floats(1e-3, 1e4), st.floats(-5, 5))
def test_a_small_draw_keeps_its_bounds_and_has_no_ties(seed, count, scale, low):
    draw = SmallDraw(seed)
    values = draw.floats(count, scale=scale)
    assert len({*values.tolist(), 0.0}) == count + 1
    assert values.abs().max() <= scale
    assert low <= draw.number(low, low + scale) <= low + scale
