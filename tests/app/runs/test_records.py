"""What is kept of learners and their runs, and for how long."""

import zlib
from datetime import timedelta

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from sqlalchemy import select, text, update

from app.accounts import learners
from app.clock import now
from app.runs import backlog, drafts, runs
from app.runs.run import Run
from app.settings import Settings
from app.storage import tables
from grader.job import Mode
from grader.report import CodeError, Report

MONTH = timedelta(days=30)


@pytest.fixture
def graded(connection):
    def grade(token, code="", mode=Mode.TESTS, **report):
        run = Run("bpr", "v1", code, mode)
        learner = learners.identify(connection, token)
        learner_id, [ticket] = backlog.accept(connection, Settings(), run, learner, "home")
        backlog.finish(connection, Settings(), ticket.number, Report(**report))
        return learner_id, run

    return grade


def remembered(connection, tokens):
    return [token for token in tokens if learners.identify(connection, token).id]


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(text=st.text().map(lambda text: f"\0{text}"))
def test_any_text_comes_back_as_it_went_in(connection, graded, text):
    report = {"output": text, "error": CodeError(message=text)}
    learner_id, run = graded("a", text, **report)
    assert runs.find(connection, learner_id, run.id) == run.ended(Report(**report))


def test_the_history_pages_back_through_every_run_of_the_tests(connection, graded):
    learner_id, _ = graded("a", mode=Mode.SCRIPT)
    ids = [graded("a")[1].id for _ in range(runs.PAGE + 3)]
    graded("someone else")
    first = runs.history(connection, learner_id, "bpr", None)
    second = runs.history(connection, learner_id, "bpr", first[-1].id)
    assert [len(first), len(second)] == [runs.PAGE, 3]
    assert [each.id for each in first + second] == ids[::-1]


def test_old_scripts_are_forgotten_and_old_tests_are_not(connection, graded):
    graded("a", "old script", Mode.SCRIPT)
    graded("a", "old tests")
    connection.execute(update(tables.runs).values(finished_at=now() - MONTH))
    graded("a", "new script", Mode.SCRIPT)
    runs.forget_old_scripts(connection)
    assert set(connection.scalars(select(tables.runs.c.code))) == {"old tests", "new script"}


def test_idle_guests_are_forgotten_unless_they_ran_the_tests(connection, graded, bpr):
    graded("tested")
    graded("scripted", mode=Mode.SCRIPT)
    for token in ("tested", "typed"):
        drafts.save(connection, learners.identify(connection, token), bpr, token, 0)
    everyone = ["tested", "scripted", "typed"]
    learners.forget_idle_guests(connection, MONTH, keep=10)
    assert remembered(connection, everyone) == everyone
    learners.forget_idle_guests(connection, timedelta(0), keep=10)
    assert remembered(connection, everyone) == ["tested"]
    assert connection.scalars(select(tables.drafts.c.code)).all() == ["tested"]


def test_only_the_latest_idle_guests_are_kept(connection):
    for token in "abcda":
        learners.register(connection, learners.identify(connection, token))
    learners.forget_idle_guests(connection, MONTH, keep=2)
    assert remembered(connection, "abcd") == ["a", "d"]


def test_a_run_is_stored_small_and_older_formats_are_still_read(connection, bpr):
    run, report = Run("bpr", "v1", bpr.reference), Report(output="σ step\n" * 5000)
    learner_id = learners.add(connection)
    runs.end(connection, runs.add(connection, learner_id, run), report)
    assert connection.scalar(text("SELECT length(code) + length(report) FROM runs")) < len(bpr.reference)
    assert runs.find(connection, learner_id, run.id) == run.ended(report)
    older = {"code": run.code.encode(), "report": b"\xff" + zlib.compress(report.model_dump_json().encode())}
    connection.execute(text("UPDATE runs SET code = :code, report = :report, code_bytes = NULL"), older)
    assert runs.find(connection, learner_id, run.id) == run.ended(report)
