"""What every call is held to, without the check's author asking."""

from types import SimpleNamespace

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from grader.checks import FLOATS, Draw, Tier, check, contract, floats
from grader.checks.compare import _is_surely_right, compare, errors
from grader.checks.expected import Target
from grader.checks.plan import plan_check
from grader.metadata import Function
from grader.sandbox import wire
from grader.sandbox.calls import perform

seeds = st.integers(0, 2**64)
CONTRACT = contract(
    "cube", lambda draw, dtype: (draw.floats(draw.size(2, 4), 3, dtype=dtype),), tiny=((floats([1]),), (floats([2]),))
)


def cube(x):
    return x**3


def failed(checks, function, seed, **options):
    """The ids of the checks that `function` fails, in the place of `cube`."""
    functions = {"cube": Function(name="cube", differentiable=["x"], **options)}
    return {
        each.id
        for each in checks
        for case in plan_check(each, functions, SimpleNamespace(cube=cube), Draw(seed)).cases
        if each.tier and compare(case, perform(SimpleNamespace(cube=function), case.case))
    }


def clearing_the_gradient(x):
    x.grad = None
    return x**3


def clipping_the_upstream(x):
    result = x**3
    if result.requires_grad:
        result.register_hook(lambda gradient: gradient.clamp(-100, 100))
    return result


def reusing_a_buffer(x, buffer=torch.empty(0, dtype=torch.float64)):  # noqa: B008
    return x**3 if torch.is_grad_enabled() else torch.pow(x, 3, out=buffer.resize_(x.shape))


@given(seeds)
def test_another_way_to_the_same_numbers_keeps_the_contract(seed):
    assert not failed(CONTRACT, lambda x: x * x * x, seed)


@pytest.mark.parametrize(
    ("function", "rule"),
    [
        (lambda x: x.double() ** 3, "form"),
        (lambda x: x.detach() ** 3, "form"),
        (lambda x: x.requires_grad_() ** 3, "unchanged"),
        (clearing_the_gradient, "unchanged"),
        (lambda x: x.view(-1).view(x.shape) ** 3, "layout"),
        (lambda y: y**3, "ways_to_call"),
        (clipping_the_upstream, "ways_to_call"),
        (reusing_a_buffer, "ways_to_call"),
    ],
)
@given(seed=seeds)
def test_a_breach_of_the_contract_is_caught_on_every_seed(function, rule, seed):
    assert f"cube_{rule}" in failed(CONTRACT, function, seed)


@given(seeds, st.sampled_from(FLOATS), st.sampled_from([0.0, 1e-4]))
def test_the_tolerance_is_the_one_that_the_manual_states(seed, dtype, tolerance):
    @check(Tier.T2)
    def ordinary(learner, draw):
        """The result is the reference's, and at most 1 in size."""
        learner.cube(draw.floats(3, dtype=dtype))

    t = max(tolerance, {torch.float64: 1e-12, torch.float32: 1e-5}[dtype])
    assert not failed([ordinary], lambda x: x**3 + 0.9 * t, seed, tolerance=tolerance)
    assert failed([ordinary], lambda x: x**3 + 2.1 * t, seed, tolerance=tolerance)
    assert failed([ordinary], lambda x: x**3 + float("nan"), seed, tolerance=tolerance)


@given(
    pairs=st.lists(st.tuples(st.floats(), st.floats() | st.just(1e-7)), max_size=4),
    tolerance=st.sampled_from([0.0, 1e-6, 1.0]),
)
def test_the_shortcut_for_small_tensors_passes_nothing_that_is_out_of_tolerance(pairs, tolerance):
    target = Target("float64", np.array([wanted for wanted, _ in pairs]), tolerance)
    actual = wire.Array.of(np.array([wanted + error for wanted, error in pairs]))
    assert not _is_surely_right(actual, target) or errors(actual, target).max(initial=0) <= tolerance
