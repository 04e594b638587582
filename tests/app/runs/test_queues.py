"""What every queue must do, tried on the embedded one and on the shared one."""

import asyncio
from contextlib import AsyncExitStack
from functools import partial

import pytest

from app.runs.queues import open_queue
from app.settings import Settings
from grader.job import Job, Mode
from tests.app.runs.test_dispatch import ENDLESS, PATIENT, WAIT
from tests.nodes import Node


@pytest.fixture(scope="module")
def run():
    with asyncio.Runner() as runner:
        yield runner.run


@pytest.fixture(scope="module", params=["embedded", "shared"])
def queue(request, run, tmp_path_factory):
    stack, url = AsyncExitStack(), None
    try:
        if request.param == "shared":
            url = request.getfixturevalue("redis_server").url
            folder = tmp_path_factory.mktemp("worker")
            stack.enter_context(Node("worker", folder / "data", queue_url=url, slots=1, **PATIENT))
        opened = run(stack.enter_async_context(open_queue(Settings(queue_url=url, slots=1, **PATIENT))))
        assert not opened.ready
        # A job sent before any judge is ready waits for one.
        assert run(asyncio.wait_for(opened.grade(script("print('first')")), 240)).output == "first\n"
        yield opened
    finally:
        run(stack.aclose())


def script(code):
    return Job(exercise="bpr", code=code, mode=Mode.SCRIPT)


async def together(*gradings):
    return await asyncio.gather(*gradings)


def test_each_job_gets_its_own_report(queue, run, bpr):
    jobs = [Job(exercise="bpr", code=code, version=bpr.version) for code in (bpr.reference, bpr.starter) * 3]
    reports = run(together(*map(queue.grade, jobs)))
    assert [(report.solved, report.grader_error) for report in reports] == [(True, None), (False, None)] * 3
    assert reports[0].charts


def test_jobs_start_in_order_and_say_so_once(queue, run):
    starts = []
    run(together(*(queue.grade(script("pass"), partial(starts.append, number)) for number in range(4))))
    assert starts == [0, 1, 2, 3]


def test_a_slow_job_is_known_to_have_started_and_holds_up_no_other(queue, run):
    async def overtake():
        started = asyncio.Event()
        slow = asyncio.create_task(queue.grade(script(ENDLESS), started.set))
        await started.wait()
        await queue.grade(script("pass"))
        return slow.cancel()

    assert run(asyncio.wait_for(overtake(), WAIT))


def test_any_text_travels_both_ways(queue, run):
    assert run(queue.grade(script("print('σ 🙂 \"\\0')"))).output == 'σ 🙂 "\0\n'


def test_a_judge_with_another_version_of_the_exercise_does_not_grade(queue, run, bpr):
    report = run(queue.grade(Job(exercise="bpr", code=bpr.reference, version="other")))
    assert f"version {bpr.version} of bpr, and the run asks for other" in report.grader_error
    assert not report.checks


def test_it_becomes_ready_and_knows_its_slots(queue, run):
    async def until_ready():
        while not queue.ready:  # noqa: ASYNC110 (a queue gives no signal)
            await asyncio.sleep(0.1)

    run(asyncio.wait_for(until_ready(), 60))
    assert (queue.slots, queue.refusal) == (1, None)
