"""Both ends of the shared queue, with a real Redis. The tests take the judge's part, to choose each fault."""

import asyncio
from contextlib import asynccontextmanager

import pytest
import redis
from prometheus_client import REGISTRY
from pydantic import SecretStr

from app.cluster.broker import CONSUMER, GROUP, SILENCE_SECONDS, STATE, STREAM, open_broker
from app.cluster.queue import SharedQueue
from app.cluster.worker import DELIVERIES, Worker
from app.errors import SetupError
from app.settings import Settings
from grader.job import Job
from grader.report import Report
from tests.engines import PASSWORD

JOB = Job(exercise="bpr", code="private_code = 1")
SOLVED = Report(solved=True)


@pytest.fixture
def store(redis_server):
    """A plain client of an empty Redis."""
    with redis.Redis.from_url(redis_server.url, decode_responses=True) as client:
        client.flushall()
        yield client
        client.config_set("maxmemory", 0)


@pytest.fixture
def play(redis_server, store, monkeypatch):
    """Runs `scene(queue, broker)`."""

    async def main(scene):
        async with open_broker(SecretStr(f"{redis_server.url}?protocol=3")) as broker, SharedQueue(broker) as queue:
            return await asyncio.wait_for(scene(queue, broker), 60)

    for module in ("queue", "worker"):
        monkeypatch.setattr(f"app.cluster.{module}.BEAT_SECONDS", 0.02)
    monkeypatch.setattr("app.cluster.broker.WAIT_MILLISECONDS", 20)
    return lambda scene: asyncio.run(main(scene))


@pytest.fixture
def requeued():
    """`requeued()` is how far the metric has risen in this test."""
    before = REGISTRY.get_sample_value("paperkata_requeued_jobs_total")
    return lambda: REGISTRY.get_sample_value("paperkata_requeued_jobs_total") - before


class Judge:
    """Starts every job at once, and solves it when `free` is set."""

    ready, fault = True, None

    def __init__(self, *, free=True):
        self.jobs, self.free = [], asyncio.Event()
        if free:
            self.free.set()

    async def grade(self, job, on_start):
        self.jobs.append(job)
        on_start()
        await self.free.wait()
        return SOLVED


@asynccontextmanager
async def working(broker, judge=None):
    worker = Worker(broker, judge or Judge(), Settings(drain_seconds=0, slots=3))
    running = asyncio.create_task(worker.run())
    try:
        yield
    finally:
        worker.stop()
        await running


async def until(condition):
    while not condition():  # noqa: ASYNC110
        await asyncio.sleep(0.01)


async def take(broker):
    while not (delivery := await broker.take()):
        pass
    return delivery


def fall_silent(store):
    """Ages every job that a worker holds, as if its last heartbeat were long ago."""
    held = [each["message_id"] for each in store.xpending_range(STREAM, GROUP, "-", "+", 100)]
    store.xclaim(STREAM, GROUP, CONSUMER, 0, held, idle=SILENCE_SECONDS * 1000, justid=True)


def test_jobs_leave_in_the_order_in_which_they_came_and_their_code_goes_with_them(play, store):
    jobs = [Job(exercise="bpr", code=f"private_code = {number}") for number in range(30)]

    async def scene(queue, broker):
        async with working(broker, judge := Judge()):
            await asyncio.gather(*map(queue.grade, jobs))
        return judge.jobs

    assert play(scene) == jobs
    assert store.xlen(STREAM) == 0
    assert all(store.ttl(key) > 0 for key in store.keys() if key != STREAM)  # noqa: SIM118


def test_nodes_that_follow_one_run_share_one_job(play):
    async def scene(queue, broker):
        async with SharedQueue(broker) as other, working(broker, judge := Judge()):
            early = await asyncio.gather(queue.grade(JOB, key="run"), other.grade(JOB, key="run"))
            return [*early, await other.grade(JOB, key="run")], judge.jobs

    assert play(scene) == ([SOLVED] * 3, [JOB])


def test_a_run_that_waited_through_an_upgrade_is_graded_by_the_new_version(play):
    async def scene(queue, broker):
        old = asyncio.create_task(queue.grade(JOB.model_copy(update={"version": "old"}), key="run"))
        await broker.finish(await take(broker), Report(grader_error="Another version.").model_dump_json())
        await old
        async with working(broker, judge := Judge()):
            return await queue.grade(JOB.model_copy(update={"version": "new"}), key="run"), judge.jobs[0].version

    assert play(scene) == (SOLVED, "new")


@pytest.mark.parametrize("lost", ["*", STREAM, f"{STATE}*"])
@pytest.mark.parametrize("taken", [False, True], ids=["waiting", "held by a worker that then dies"])
def test_a_job_that_redis_lost_is_queued_again_and_logged(play, store, requeued, caplog, lost, taken):
    async def scene(queue, broker):
        grading = asyncio.create_task(queue.grade(JOB))
        await until(lambda: store.xlen(STREAM))
        delivery = taken and await take(broker)
        store.delete(*store.keys(lost))
        if delivery:
            await broker.start(delivery)
        await until(requeued)
        async with working(broker):
            return await grading

    assert (play(scene), requeued()) == (SOLVED, 1)
    assert "The queue lost a job" in caplog.text


def test_a_worker_goes_on_when_redis_is_emptied_under_it(play, store):
    async def scene(queue, broker):
        async with working(broker, judge := Judge(free=False)):
            grading = asyncio.create_task(queue.grade(JOB))
            await until(lambda: judge.jobs)
            store.flushall()
            await until(lambda: len(judge.jobs) == 2)
            judge.free.set()
            return await grading

    assert play(scene) == SOLVED


def test_a_job_is_taken_over_only_from_a_worker_that_stays_silent(play, store, requeued, caplog):
    async def scene(queue, broker):
        grading = asyncio.create_task(queue.grade(JOB))
        delivery = await take(broker)
        fall_silent(store)
        await broker.beat("late", 1, [delivery])
        stolen = await broker.take()
        fall_silent(store)
        async with working(broker):
            return stolen, await grading

    assert (play(scene), requeued()) == ((None, SOLVED), 1)
    assert "fell silent" in caplog.text


def test_a_job_that_silences_every_worker_is_given_up(play, store):
    async def scene(queue, broker):
        grading = asyncio.create_task(queue.grade(JOB))
        for _ in range(DELIVERIES):
            await take(broker)
            fall_silent(store)
        async with working(broker):
            return await grading

    assert "No worker could finish" in play(scene).grader_error
    assert store.xlen(STREAM) == 0


def test_a_job_outlasts_any_number_of_workers_that_are_stopped(play, requeued):
    async def scene(queue, broker):
        grading = asyncio.create_task(queue.grade(JOB))
        for _ in range(DELIVERIES + 1):
            async with working(broker, judge := Judge(free=False)):
                await until(lambda: judge.jobs)
        async with working(broker):
            return await grading, await broker.take()

    assert (play(scene), requeued()) == ((SOLVED, None), 0)


def test_a_worker_whose_judge_will_not_start_leaves_the_jobs_to_others(play):
    async def scene(queue, broker):
        broken = Judge()
        broken.ready, broken.fault = False, "No judge."
        async with working(broker, broken):
            grading = asyncio.create_task(queue.grade(JOB))
            await broker.finish(await take(broker), SOLVED.model_dump_json())
            return await grading, await broker.workers(), broken.jobs

    assert play(scene) == (SOLVED, {}, [])


def test_a_full_redis_still_empties_and_no_code_is_logged(play, store, caplog):
    async def scene(queue, broker):
        first = asyncio.create_task(queue.grade(JOB))
        delivery = await take(broker)
        store.config_set("maxmemory", 1)
        second = asyncio.create_task(queue.grade(JOB))
        await until(lambda: "did not take a job" in caplog.text)
        await broker.finish(delivery, SOLVED.model_dump_json())
        await first
        store.config_set("maxmemory", 0)
        async with working(broker):
            return await first, await second

    assert play(scene) == (SOLVED, SOLVED)
    assert "private_code" not in caplog.text


def test_a_report_from_another_release_is_our_fault(play):
    async def scene(queue, broker):
        grading = asyncio.create_task(queue.grade(JOB))
        await broker.finish(await take(broker), '{"checks": 1}')
        return await grading

    assert "one release" in play(scene).grader_error


def test_a_job_from_another_release_is_our_fault(play, caplog):
    async def scene(_, broker):
        async with working(broker):
            while not (state := await broker.offer("run:1", '{"code": "private_code"}')).report:  # noqa: ASYNC110
                await asyncio.sleep(0.01)
        return state.report

    assert "one release" in play(scene)
    assert "private_code" not in caplog.text


def test_the_queue_closes_at_any_moment(play):
    async def scene(_, broker):
        for steps in range(40):
            async with SharedQueue(broker):
                for _ in range(steps):
                    await asyncio.sleep(0)
        return steps

    assert play(scene) == 39


async def connect(url):
    async with open_broker(SecretStr(url)):
        pass


@pytest.mark.parametrize(("password", "cause"), [("mistyped", "invalid username-password"), ("", "Authentication")])
def test_a_wrong_password_is_named_but_not_shown(redis_server, password, cause):
    with pytest.raises(SetupError, match=f"PAPERKATA_QUEUE_URL.*{cause}") as refusal:
        asyncio.run(connect(redis_server.url.replace(PASSWORD, password)))
    assert "mistyped" not in str(refusal.value)


def test_a_redis_that_is_too_old_is_refused_at_start(redis_server, monkeypatch):
    monkeypatch.setattr("app.cluster.broker.OLDEST_REDIS", (99, 0))
    with pytest.raises(SetupError, match=r"is Redis \d.* or newer"):
        asyncio.run(connect(redis_server.url))
