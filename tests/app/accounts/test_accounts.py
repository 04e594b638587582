"""The rules of accounts and seats that depend on time, on races, or on the database's engine."""

from dataclasses import replace
from datetime import timedelta

import pytest
from sqlalchemy import update

from app.accounts import accounts, learners, login_throttle, merging, password_resets, personal_data, teachers
from app.accounts.accounts import Credential, Newcomer
from app.accounts.sessions import Browser
from app.classes import admissions, classes, enrolment, memberships
from app.classes.roster import Choices, examine
from app.clock import now
from app.errors import ConflictError, MissingError, ThrottledError
from app.runs import backlog, drafts, progress
from app.runs.run import Run
from app.settings import Settings
from app.storage import tables
from grader.report import Report

NEWCOMER = Newcomer("Learner One", "one@example.org", "hash", keeps_work=True)


def browser(connection, token):
    """It keeps its token, so that the test can find it again."""
    return Browser(learners.identify(connection, token), token)


def submit(connection, token):
    learner = learners.identify(connection, token)
    return backlog.accept(connection, Settings(), Run("bpr", "v1", ""), learner, "home")[1][0].number


@pytest.fixture
def class_(connection):
    teacher = accounts.add_teacher(connection, "teacher@example.org", None)
    return classes.find(connection, teacher.id, classes.create(connection, teacher.id, "Class"))


def test_a_run_that_is_waiting_during_a_merge_counts_for_the_account(connection, bpr):
    account = accounts.sign_up(connection, browser(connection, "home"), NEWCOMER)
    for token in ("home", "lab"):
        backlog.finish(connection, Settings(), submit(connection, token), Report())
        drafts.save(connection, learners.identify(connection, token), bpr, token, 0)
    waiting = submit(connection, "lab")
    accounts.sign_in(connection, browser(connection, "lab"), Credential(account.id, "hash"))
    learner = learners.identify(connection, "lab")
    assert [(each.runs, each.rival.code) for each in merging.offer(connection, learner)] == [(2, "home")]
    merging.merge(connection, learner, account.id, replaced=[])
    with pytest.raises(ConflictError, match="still being graded"):
        personal_data.erase(connection, browser(connection, "lab"))
    backlog.finish(connection, Settings(), waiting, Report(solved=True))
    standing = progress.load(connection, account.id)["bpr"]
    assert (standing.attempts, standing.solved, drafts.load(connection, account.id, bpr).code) == (3, True, "home")


def test_an_account_is_not_forgotten_as_an_idle_guest(connection, bpr):
    drafts.save(connection, learners.identify(connection, "home"), bpr, "", 0)
    account = accounts.sign_up(connection, browser(connection, "home"), NEWCOMER)
    drafts.save(connection, learners.identify(connection, "home"), bpr, "", 1)
    learners.forget_idle_guests(connection, timedelta(0), keep=0)
    assert learners.identify(connection, "home").account == account


def test_a_password_that_was_reset_while_it_was_being_checked_opens_nothing(connection):
    account = accounts.sign_up(connection, browser(connection, "home"), NEWCOMER)
    accounts.set_password(connection, browser(connection, "home"), account.id, "new hash")
    with pytest.raises(ConflictError):
        accounts.sign_in(connection, browser(connection, "thief"), Credential(account.id, "hash"))


def test_a_link_expires(connection, class_):
    token = password_resets.issue(connection, class_.keeper_id).split("/")[-1]
    assert password_resets.find(connection, token).teacher
    connection.execute(update(tables.links).values(expires_at=now()))
    with pytest.raises(MissingError):
        password_resets.find(connection, token)


def test_a_new_teachers_classes_follow_them_to_the_account_that_they_had(connection, class_):
    own = accounts.create(
        connection, browser(connection, "home"), Newcomer("T", class_.teachers[0].email, "h", True), None
    )
    token = password_resets.issue(connection, class_.keeper_id).split("/")[-1]
    password_resets.redeem(connection, browser(connection, "home"), token, "new hash", Credential(own.id, "h"))
    assert [(each.id, each.teacher) for each in accounts.with_email(connection, own.email)] == [(own.id, True)]
    assert [each.id for each in classes.staffed_by(connection, own.id)] == [class_.id]


def test_a_class_goes_only_to_another_teacher_who_has_none_of_its_name(connection, class_):
    successor = accounts.add_teacher(connection, "successor@example.org", None)
    leaver = accounts.find_teacher(connection, class_.teachers[0].email)
    namesake = classes.create(connection, successor.id, class_.name)
    for who, cause in [(None, "still teaches 'Class'"), (leaver, "themselves"), (successor, "named 'Class'")]:
        with pytest.raises(ConflictError, match=cause):
            teachers.remove(connection, leaver, who)
    classes.remove(connection, namesake)
    teachers.remove(connection, leaver, successor)
    assert (teachers.everyone(connection), accounts.with_email(connection, leaver.email)) == (
        [replace(successor, staff=True)],
        [],
    )
    assert [each.id for each in classes.staffed_by(connection, successor.id)] == [class_.id]


def test_a_successor_cannot_reset_an_account_that_had_left_the_class(connection, class_):
    admissions.join(connection, browser(connection, "home"), class_.join_code, NEWCOMER)
    account = learners.identify(connection, "home").account
    admissions.leave(connection, class_.id, account.id)
    successor = accounts.add_teacher(connection, "successor@example.org", None)
    teachers.remove(connection, accounts.find_teacher(connection, class_.teachers[0].email), successor)
    admissions.join(connection, browser(connection, "home"), class_.join_code, account)
    assert [seat.resettable for seat in memberships.of_class(connection, class_.id)] == [False]


def test_guesses_from_many_ip_addresses_are_limited_for_a_while(connection):
    for number in range(login_throttle.PER_ACCOUNT):
        login_throttle.note(connection, "one@example.org", f"address {number}")
    with pytest.raises(ThrottledError, match="for one account is 50"):
        login_throttle.note(connection, "one@example.org", "another")
    connection.execute(update(tables.guesses).values(made_at=now() - timedelta(minutes=login_throttle.WINDOW_MINUTES)))
    assert login_throttle.note(connection, "one@example.org", "another")


def test_a_later_roster_renames_and_adds_and_a_deleted_account_frees_its_row(connection, class_):
    enrolment.enrol(connection, class_.id, examine(b"name,email\nA,a@example.org\nB,b@example.org", Choices()).roster)
    first = memberships.of_class(connection, class_.id)[0]
    admissions.claim(connection, browser(connection, "home"), first.invitation, NEWCOMER)
    enrolment.enrol(connection, class_.id, examine(b"name,email\nAa,a@example.org\nC,c@example.org", Choices()).roster)
    now_seated = memberships.of_class(connection, class_.id)
    assert [(seat.name, seat.resettable) for seat in now_seated] == [("Aa", True), ("B", False), ("C", False)]
    personal_data.erase(connection, browser(connection, "home"))
    freed = memberships.find(connection, class_.id, first.id)
    assert freed.learner_id is None
    assert freed.invitation not in (None, first.invitation)
