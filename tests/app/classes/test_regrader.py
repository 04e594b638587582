import asyncio
from datetime import timedelta

import pytest
from sqlalchemy import func, select

from app.accounts import personal_data
from app.accounts.sessions import Browser
from app.classes import admissions, change_log, mistakes, regrades, verdicts, work
from app.classes.regrader import regrade_some
from app.classes.regrades import Need
from app.clock import now
from app.errors import ConflictError
from app.lti import outbox
from app.runs import backlog, progress, runs
from app.runs.run import Run
from app.settings import Settings
from app.storage import tables
from grader.catalog import Catalog
from grader.report import CodeError, Report
from tests.room import BY, checks

DUE = now() - timedelta(days=1)
EARLY = DUE - timedelta(hours=1)


class Judge:
    """Passes code that says "right". tests/browser/test_teaching.py regrades with the real one."""

    def __init__(self, broken=False):
        self.broken = broken
        self.seen = []

    async def grade(self, job):
        self.seen.append(job.code)
        await asyncio.sleep(0)
        if self.broken:
            return Report(grader_error="ours")
        solved = "right" in job.code
        if job.code == "half":
            return Report(version=job.version, checks=checks(f="passed", g="failed"))
        return Report(version=job.version, solved=solved, error=None if solved else CodeError(message="wrong"))


async def work_through(room, judge):
    while await regrade_some(room.database, judge, Catalog({"bpr": room.exercise}, {})):
        pass


def regrade(room, judge=None):
    room.do(regrades.start, room.id, room.exercise)
    asyncio.run(work_through(room, judge or Judge()))
    return room.do(regrades.find_open, room.id)["bpr"]


def apply(room, begun):
    room.do(regrades.apply, room.id, room.exercise, begun.id, BY)


def need(room):
    return room.do(regrades.needs, room.id, [room.exercise])["bpr"]


def own_pages(room, name):
    """Whether the learner has solved it, and each run's regrades as (solved, in force), newest run first."""
    learner_id = room.learner(name).id
    history = room.do(verdicts.with_regrades, room.do(runs.history, learner_id, "bpr", None))
    regraded = [[(each.solved, each.in_force) for each in run.regrades] for run in history]
    return room.do(verdicts.own_progress, learner_id)["bpr"].solved, regraded


def solved(room):
    return [name for name, grade in room.grades().items() if grade.solved_at]


def test_a_regrade_is_previewed_then_applied_to_one_class_and_old_reports_stay(room, other_room):
    room.set(due_at=DUE)
    room.submit("gains", "right", at=EARLY)
    lucky = room.submit("loses", "lucky", solved=True)
    room.submit("sooner", "right", at=EARLY)
    room.submit("sooner", "right too", solved=True)
    room.submit("same", "right", solved=True)
    room.submit("current", "ungraded", solved=True, version=room.exercise.version)
    loser, gainer = other_room.join("loses"), other_room.join("gains")
    before, judge = room.grades(), Judge()
    assert need(room) == Need(5, 0)

    begun = regrade(room, judge)
    assert sorted(judge.seen) == ["lucky", "right", "right too"]
    changes = room.do(regrades.changes, room.assignment, begun.id)
    assert [(each.seat.name, each.after.solved_at) for each in changes] == [
        ("gains", EARLY),
        ("loses", None),
        ("sooner", EARLY),
    ]
    assert room.grades() == before

    apply(room, begun)
    assert solved(room) == ["current", "gains", "same", "sooner"]
    assert (before["sooner"].late, room.grades()["sooner"].late) == (True, False)
    assert [each.title for each in room.do(mistakes.rank, room.group, room.assignment).mistakes] == [
        "The code does not load"
    ]
    assert need(room) == Need(0, 0)
    assert solved(other_room) == ["loses"]
    assert room.do(runs.find, loser.id, lucky.id).report.solved
    assert all(room.do(progress.load, each.id)["bpr"].solved for each in (loser, gainer)), "their notes are open"

    room.submit("loses", "right at last", solved=True, version=room.exercise.version)
    assert room.grades()["loses"].late


def test_a_learners_own_pages_follow_the_regrade_unless_another_class_gives_a_better_verdict(room, other_room):
    for name, code in {"here": "lucky", "both": "lucky", "gains": "right"}.items():
        room.submit(name, code, solved=code == "lucky")
    other_room.join("both")
    other_room.join("gains")
    apply(room, regrade(room))
    assert own_pages(room, "here") == (False, [[(False, True)]])
    assert own_pages(room, "both") == (True, [[(False, False)]])
    assert own_pages(room, "gains") == (True, [[(True, True)]])
    assert [name for name, grade in room.grades().items() if grade.revoked] == ["both", "here"]
    assert [(each.revoked, each.score.points) for each in other_room.grades().values()] == [(False, 10), (False, 0)]

    [run] = room.do(runs.history, room.learner("both").id, "bpr", None)
    for where, count in {room: 1, other_room: 0}.items():
        assert len(room.do(verdicts.regrades_of, [run.id], staff_id=where.teacher.id)[run.id]) == count
        assert len(room.do(work.history, where.seat("both"), where.assignment, None)[0].regrades) == count
    room.submit("here", "right", solved=True)
    assert own_pages(room, "here") == (True, [[], [(False, True)]])


def test_a_regrade_changes_partial_credit_and_a_leavers_too_and_is_applied_and_logged_once(room, monkeypatch):
    room.submit("one", "half", solved=True)
    room.do(admissions.leave, room.id, room.learner("one").id)
    room.submit("one", "right")
    begun, heard = regrade(room), []
    monkeypatch.setattr(outbox, "add", lambda stored, scores: heard.extend(stored.execute(scores)))
    for _ in range(2):
        apply(room, begun)
    assert (begun.total, room.points(), heard) == (1, {"one": 5}, [(room.seat("one").id, room.assignment.id)])
    logged = [each.change for each in room.do(change_log.newest, room.id, room.group.has_seat)]
    assert (len(logged), logged[0].endswith("from 10 to 5: regraded.")) == (3, True)


def test_any_regrade_tries_a_grader_error_again_and_a_second_error_loses_nothing(room):
    room.submit("one", "right", at=EARLY, grader_error="ours", version=room.exercise.version)
    assert need(room) == Need(0, 1)
    apply(room, regrade(room))
    assert (room.grades()["one"].solved_at, need(room)) == (EARLY, Need(0, 0))
    with pytest.raises(ConflictError, match="not graded yet"):
        apply(room, regrade(room, Judge(broken=True)))


def test_a_discarded_regrade_changes_nothing(room):
    room.submit("one", "lucky", solved=True)
    begun = regrade(room)
    room.do(regrades.discard, room.id, "bpr")
    with pytest.raises(ConflictError, match="discarded or replaced"):
        apply(room, begun)
    assert solved(room) == ["one"]


def test_a_later_regrade_supersedes_an_earlier_one_also_back_to_the_first_version(room):
    run = room.submit("one", "lucky", solved=True)
    begun = regrade(room)
    today, room.exercise = room.exercise, room.exercise.model_copy(update={"version": "old"})
    with pytest.raises(ConflictError, match="has changed since"):
        apply(room, begun)
    room.do(regrades.apply, room.id, today, begun.id, BY)
    assert (solved(room), need(room)) == ([], Need(1, 0))
    apply(room, regrade(room))
    assert solved(room) == ["one"]
    assert [(each.stage, each.report.solved) for each in room.do(regrades.reports, run.id)] == [("superseded", False)]
    assert own_pages(room, "one") == (True, [[]])


def test_a_grader_error_fails_nobody_and_can_be_tried_again(room):
    room.submit("one", "right", solved=True)
    with pytest.raises(ConflictError, match="not graded yet"):
        apply(room, regrade(room, Judge(broken=True)))
    apply(room, regrade(room))
    assert solved(room) == ["one"]


def test_a_solution_that_met_a_grader_error_counts_from_its_own_time_once_the_exercise_is_mended(room):
    for name in ("gave-up", "came-back"):
        room.submit(name, "right", at=EARLY, grader_error="ours")
    room.submit("came-back", "right", solved=True, version=room.exercise.version)
    assert need(room) == Need(0, 2)
    apply(room, regrade(room))
    assert [(each.solved_at, each.late, each.attempts) for each in room.grades().values()] == [(EARLY, False, 1)] * 2
    assert room.do(progress.load, room.join("gave-up").id)["bpr"].solved, "their notes are open"


def test_a_run_that_never_gets_a_verdict_holds_up_no_regrade(room):
    room.submit("one", "right", grader_error="ours")
    begun = regrade(room, Judge(broken=True))
    assert (begun.done, begun.graded) == (1, 0)
    apply(room, begun)
    assert solved(room) == []


def test_two_nodes_regrade_at_once_and_both_wait_for_live_runs(room):
    for number in range(6):
        room.submit(f"learner{number}", f"right {number % 4}")
    room.do(regrades.start, room.id, room.exercise)
    _, [live] = room.do(backlog.accept, Settings(), Run("bpr", "new", ""), room.join("live"), "home")
    judge = Judge()

    async def both():
        nodes = asyncio.gather(work_through(room, judge), work_through(room, judge))
        await asyncio.sleep(0.3)
        assert judge.seen == []
        room.do(backlog.finish, Settings(), live.number, Report())
        await nodes

    asyncio.run(both())
    apply(room, room.do(regrades.find_open, room.id)["bpr"])
    assert len(solved(room)) == 6


def test_a_learners_regraded_reports_are_theirs_to_download_and_go_with_their_account(room):
    for name, code in [("leaves", "own"), ("leaves", "shared"), ("stays", "shared")]:
        room.submit(name, code)
    apply(room, regrade(room))
    leaver = room.join("leaves")
    assert [len(run.regraded) for run in room.do(personal_data.runs_after, leaver.id, 0).values()] == [1, 1]
    room.do(personal_data.erase, Browser(leaver, "next"))
    assert [grade.attempts for grade in room.grades().values()] == [2, 1]
    assert room.do(lambda stored: stored.scalar(select(func.count()).select_from(tables.regrade_reports))) == 1
