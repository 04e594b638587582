"""Whatever befalls the grader's processes, a run gets the verdict that it deserves, and nothing is left behind."""

import os
import resource
import subprocess
import sys
import threading
from contextlib import ExitStack, contextmanager

import psutil
import pytest

from grader.job import Job
from grader.judge.pool import SPARES
from grader.limits import Limits
from tests.nodes import has_ended, until

PAUSE = "\nimport time; time.sleep(0.3); print('awake')"


@pytest.fixture(scope="module")
def others():
    """Our child processes that are not this module's judge."""
    return set(psutil.Process().children())


@pytest.fixture(scope="module")
def grade(start_grader, others):
    return start_grader(Limits(call_seconds=0.6, judges=1))


@pytest.fixture
def judge(grade, others):
    """With its spares forked and waiting."""
    grade.portal.call(grade.grader.wait_until_ready)
    (judge,) = set(psutil.Process().children()) - others
    # The last run's sandboxes linger for a moment, and look like spares.
    seen = []

    def settled():
        seen.append([(each.pid, state(each)) for each in sandboxes(judge)])
        return seen[-3:] == [seen[-1]] * 3 and [status for _, status in seen[-1]] == ["sleeping"] * SPARES

    until(settled)
    return judge


def sandboxes(judge):
    return judge.children()[0].children()


def state(process):
    try:
        return process.status()
    except psutil.NoSuchProcess:
        return "gone"


def under_way(grade, code, **fields):
    started = threading.Event()
    future = grade.portal.start_task_soon(grade.grader.grade, Job(exercise="bpr", code=code, **fields), started.set)
    assert started.wait(60)
    return future


@contextmanager
def no_descriptors(process):
    limits = process.rlimit(resource.RLIMIT_NOFILE)
    process.rlimit(resource.RLIMIT_NOFILE, (0, limits[1]))
    try:
        yield
    finally:
        process.rlimit(resource.RLIMIT_NOFILE, limits)


def test_a_job_that_could_not_be_sent_cannot_be_made():
    with pytest.raises(ValueError, match="surrogates not allowed"):
        Job(exercise="bpr", code="x = '\ud800'")


def test_killed_spares_are_passed_over(grade, judge):
    restarts = grade.grader.restarts
    for each in sandboxes(judge):
        each.kill()
    until(lambda: not sandboxes(judge))
    assert grade("print('fine')", mode="script").output == "fine\n"
    assert grade.grader.restarts == restarts


def test_a_run_whose_sandboxes_are_killed_is_graded_afresh(grade, judge, bpr):
    victims = sandboxes(judge)
    running = under_way(grade, bpr.reference + PAUSE)
    for each in victims:
        each.kill()
    report = running.result(120)
    assert (report.solved, report.output) == (True, "awake\n")


def test_a_busy_host_causes_no_false_time_out(grade):
    work = "import time\nstart = time.process_time()\nwhile time.process_time() < start + 0.2: pass"
    with ExitStack() as stack:
        # Each ends by itself, and outranks the sandbox until then.
        for _ in range(2 * len(os.sched_getaffinity(0))):
            hog = "import time\nend = time.monotonic() + 2\nwhile time.monotonic() < end: pass"
            stack.enter_context(subprocess.Popen([sys.executable, "-c", hog]))
        report = grade(f"import time; began = time.monotonic()\n{work}\nprint(time.monotonic() - began)", mode="script")
    assert report.error is None
    assert float(report.output) > 0.6, "The host was not busy enough to show anything."


def test_a_judge_that_is_held_up_blames_no_call_for_it(grade, judge, bpr):
    slower = """
import time
right, pauses = eligible_negatives, [0.1] * 22
def eligible_negatives(*args, **kwargs):
    end = time.process_time() + (pauses.pop() if pauses else 0)
    while time.process_time() < end: pass
    return right(*args, **kwargs)
"""
    spares = sandboxes(judge)

    def spent():
        return sum(sum(each.cpu_times()[:2]) for each in spares)

    before = spent()
    running = under_way(grade, bpr.reference + slower)
    until(lambda: spent() > before + 0.3)
    judge.suspend()
    try:
        before = spent()
        until(lambda: spent() > before + 0.8)
    finally:
        judge.resume()
    assert running.result(120).solved


def test_a_judge_out_of_descriptors_keeps_its_limits_owns_its_fault_and_recovers(grade, judge, bpr):
    held = judge.num_fds()
    assert grade(bpr.reference).solved
    with no_descriptors(judge):
        assert "time limit" in grade("while True: pass", mode="script").error.message
        reports = [grade(bpr.reference) for _ in range(4)]
    assert [each.solved or each.grader_error for each in reports[2:]] == [
        "The judge failed; its log has the cause."
    ] * 2
    assert grade(bpr.reference).solved
    until(lambda: judge.num_fds() <= held and len(sandboxes(judge)) == SPARES)


@pytest.mark.parametrize("victim", ["judge", "template"])
def test_runs_outlive_a_killed_process_and_nothing_else_does(grade, judge, bpr, victim):
    family, restarts = [judge, *judge.children(recursive=True)], grade.grader.restarts
    running = [under_way(grade, bpr.reference + PAUSE), *(grade.soon(bpr.starter) for _ in range(4))]
    {"judge": judge, "template": judge.children()[0]}[victim].kill()
    reports = [each.result(120) for each in running]
    assert [(each.solved, each.grader_error) for each in reports] == [(True, None)] + [(False, None)] * 4
    assert grade.grader.restarts == restarts + 1
    until(lambda: all(map(has_ended, family)))
