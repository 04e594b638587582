import asyncio
from pathlib import Path
from types import SimpleNamespace

import pytest
import torch

from grader.catalog import read_exercise
from grader.checks import frequency
from grader.explain.causes import Inquiry
from grader.explain.failure import Response, Verdict
from grader.judge.suite import Suite
from grader.sandbox.calls import perform


def answer(cases, excess):
    """From a coin whose share of heads is `excess` above the most that a check allows."""

    def coin(count, p):
        share = frequency("", torch.zeros(count), p).high + excess
        return torch.randperm(count, generator=torch.Generator().manual_seed(0)) < share * count

    return [Response(each, perform(SimpleNamespace(coin=coin), each.case)) for each in cases]


@pytest.mark.parametrize(("excess", "carries_over"), [(0.002, False), (0.3, True)])
def test_a_statistic_that_passes_by_chance_on_a_second_try_is_not_put_down_to_state(excess, carries_over):
    suite = Suite(read_exercise(Path(__file__).parents[1] / "exercises/kit"))
    first, second = (suite.plan_one(each, 0) for each in suite.checks if each.id in ("coin_values", "coin_keywords"))
    verdicts = [Verdict(first, answer(first.cases, -0.002)), Verdict(second, answer(second.cases, excess))]
    inquiry = Inquiry(verdicts, suite.index)
    (cause,) = asyncio.run(inquiry.causes(answer(inquiry.questions, -0.002)))
    assert bool(inquiry.cases_before(cause.smallest)) == carries_over
