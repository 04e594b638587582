from collections import Counter

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from sqlalchemy import delete

from app.accounts import learners
from app.clock import now
from app.errors import QueueFullError
from app.runs import backlog, progress, runs
from app.runs.run import Run, Status
from app.settings import Settings
from app.storage import tables
from grader.job import Mode
from grader.report import Report

RULES = Settings(
    jobs_per_address=2,
    slow_jobs_per_address=2,
    waiting_per_learner=3,
    waiting_per_address=8,
    waiting_total=12,
)


class Site:
    """Drives the backlog, and remembers what is in the queue. A run's code is its learner's name."""

    def __init__(self, connection):
        self.connection = connection
        self.queue = []
        self.addresses = {}

    @property
    def names(self):
        return [ticket.job.code for ticket in self.queue]

    def submit(self, name, address="school", mode=Mode.TESTS):
        run = Run("kata", "v1", name, mode)
        self.queue += backlog.accept(self.connection, RULES, run, self._learner(name), address)[1]
        self.addresses[run.id] = address
        return run

    def slow(self, index):
        self.queue += backlog.mark_slow(self.connection, RULES, self.queue[index].number)

    def finish(self, index=0, **report):
        self.queue += backlog.finish(self.connection, RULES, self.queue.pop(index).number, Report(**report))[1]

    def find(self, run):
        return runs.find(self.connection, self._learner(run.code).id, run.id)

    def progress(self, name):
        return progress.load(self.connection, self._learner(name).id).get("kata")

    def _learner(self, name):
        return learners.identify(self.connection, name)


@pytest.fixture
def site(connection):
    return Site(connection)


def test_a_learner_with_many_runs_takes_one_place(site):
    for name in "aaab":
        site.submit(name)
    assert site.names == ["a", "b"]


def test_dropping_cookies_buys_only_the_share_of_one_address(site):
    for name in "abcdefgh":
        site.submit(name, "script")
    run = site.submit("z", "home")
    assert site.names == ["a", "b", "z"]
    assert site.find(run).position == 2


def test_a_waiting_run_moves_up(site):
    last = [site.submit(name) for name in "abcde"][-1]
    assert site.find(last).position == 4
    site.finish()
    assert site.find(last).position == 3


def test_endless_loops_make_way_for_classmates_but_cannot_take_every_sandbox(site):
    first, *_ = [site.submit(name) for name in "abcdef"]
    site.slow(0)
    site.slow(1)
    assert site.names == list("abcd")
    assert site.find(first).status is Status.RUNNING
    site.slow(2)
    assert site.names == list("abcd")


@pytest.mark.parametrize(
    ("earlier", "limit"),
    [
        ([("z", "school")] * 3, "one learner is 3"),
        ([(name, "school") for name in "abcdefgh"], "one IP address is 8"),
        ([(name, name) for name in "abcdefghijkl"], "the whole site is 12"),
    ],
)
def test_a_full_queue_names_the_limit(site, earlier, limit):
    for name, address in earlier:
        site.submit(name, address)
    with pytest.raises(QueueFullError, match=limit):
        site.submit("z")


def test_a_job_graded_twice_counts_once(site):
    run = site.submit("a")
    number = site.queue[0].number
    site.finish(solved=False)
    assert backlog.finish(site.connection, RULES, number, Report(solved=True)) == (False, [])
    assert not site.find(run).report.solved
    assert site.progress("a") == progress.Progress(attempts=1, solved_at=None)


def test_a_node_takes_up_only_the_older_runs_that_it_does_not_follow(site):
    site.submit("followed", "home")
    site.submit("stray")
    before = now()
    site.submit("young")
    site.submit("waiting")
    assert backlog.reclaim(site.connection, RULES, before, [site.queue[0].number]) == [site.queue[1]]
    assert backlog.depth(site.connection) == backlog.Depth(waiting=1, admitted=3)


def test_a_run_is_not_left_waiting_behind_deleted_learners(site):
    for name in "abc":
        site.submit(name)
    gone = [learners.identify(site.connection, name).id for name in "ab"]
    site.connection.execute(delete(tables.learners).where(tables.learners.c.id.in_(gone)))
    assert [ticket.job.code for ticket in backlog.reclaim(site.connection, RULES, now(), [])] == ["c"]


def test_solved_stays_solved(site):
    submitted = []
    for solved in (False, True, False, True):
        submitted.append(site.submit("a"))
        site.finish(solved=solved)
    assert site.progress("a") == progress.Progress(attempts=4, solved_at=submitted[1].created_at)


def test_grader_errors_and_scripts_are_not_attempts(site):
    run = site.submit("a")
    site.finish(grader_error="Ours.")
    site.submit("a", mode=Mode.SCRIPT)
    site.finish(solved=True)
    assert site.find(run).status is Status.GRADER_ERROR
    assert site.progress("a") is None


def test_a_run_records_the_version_that_graded_it(site):
    run = site.submit("a")
    site.finish(version="v2")
    assert site.find(run).version == "v2"


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.lists(
        st.tuples(
            st.sampled_from(["submit", "submit", "submit", "slow", "finish", "restart"]),
            st.integers(0, 6),
            st.sampled_from(["school", "home"]),
        ),
        max_size=60,
    )
)
def test_whatever_happens_each_accepted_run_ends_and_nobody_exceeds_their_share(connection, steps):
    site = Site(connection)
    accepted = []
    for step, who, address in steps:
        if step == "submit":
            try:
                accepted.append(site.submit(str(who), address))
            except QueueFullError:
                continue
        elif step == "restart":
            site.queue = backlog.reclaim(connection, RULES, now(), [])
        elif site.queue:
            getattr(site, step)(who % len(site.queue))
        assert len(set(site.names)) == len(site.names)
        assert max(Counter(site.addresses[each.id] for each in site.queue).values(), default=0) <= 4
    while site.queue:
        site.finish()
    assert all(site.find(run).status is Status.FINISHED for run in accepted)
