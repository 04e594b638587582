"""A host with many cores has several judges."""

import psutil
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.client import WAITING_PER_SLOT
from grader.limits import Limits


@settings(derandomize=True, max_examples=50)
@given(slots=st.integers(1, 64), slow=st.integers(0, 64), judges=st.integers(1, 80))
def test_the_judges_shares_add_up_to_the_limits(slots, slow, judges):
    shares = Limits(slots=slots, live_runs=slots + slow, judges=judges).shares()
    assert len(shares) == min(judges, slots)
    assert (sum(each.slots for each in shares), sum(each.live_runs for each in shares)) == (slots, slots + slow)
    assert all(1 <= each.slots <= each.live_runs for each in shares)


def test_there_is_a_judge_for_every_three_cores(monkeypatch):
    monkeypatch.setattr("grader.host.core_count", lambda: 8)
    assert [each.slots for each in Limits(live_runs=20).shares()] == [3, 3, 2]
    assert [each.slots for each in Limits(slots=2).shares()] == [2]


def test_a_second_judge_starts_when_it_is_needed_and_takes_over_if_the_first_is_held_up_or_dies(start_grader, bpr):
    others = set(psutil.Process().children())
    grade = start_grader(Limits(slots=2, judges=2))
    assert grade(bpr.reference).solved
    (first,) = set(psutil.Process().children()) - others

    first.suspend()
    try:
        # As many as may wait in the first judge, so the next job must go to the second.
        wrong = [grade.soon(bpr.starter) for _ in range(WAITING_PER_SLOT)]
        assert grade(bpr.reference).solved
        assert len(set(psutil.Process().children()) - others) == 2
        assert not any(each.done() for each in wrong)
    finally:
        first.kill()
    assert {(each.result(120).solved, each.result().grader_error) for each in wrong} == {(False, None)}
    assert grade.grader.restarts == 1
