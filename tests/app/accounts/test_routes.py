"""Signing up, in and out, and what becomes of a guest's work."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from app.accounts.login_throttle import PER_ACCOUNT_AND_IP
from app.storage.database import FILE_NAME
from tests.school import PASSWORD, new_email, sent, submit

DRAFT = "/api/exercises/bpr/draft"
BROWSER = {"accept": "text/html"}


def write(client, code):
    client.put(DRAFT, json={"code": code, "revision": client.get(DRAFT).json()["revision"]}).raise_for_status()


def belongings(client):
    return client.get("/account/data.json").json()


def sign_in(client, email, password=PASSWORD, **options):
    return client.post("/sign-in", data={"email": email, "password": password}, **options)


def test_a_guest_keeps_everything_in_a_new_account_and_the_old_cookie_is_void(school, bpr):
    guest = school.guest()
    write(guest, "mine")
    run = submit(guest, bpr.reference)
    thief = school.guest()
    thief.cookies["paperkata"] = guest.cookies["paperkata"]
    school.learner(client=guest)
    elsewhere = school.signed_in(f" {guest.email.upper()} ")
    assert elsewhere.get(DRAFT).json()["code"] == "mine"
    assert elsewhere.get(f"/api/runs/{run['id']}").json()["solved"]
    assert elsewhere.get("/api/exercises/bpr/notes").status_code == 200
    assert thief.get(f"/api/runs/{run['id']}").status_code == 404


def test_a_guests_work_is_merged_only_when_asked(school, bpr):
    home = school.learner()
    write(home, "at home")
    submit(home, "1")
    lab = school.guest()
    write(lab, "in the lab")
    submit(lab, bpr.reference)

    assert sent(sign_in(lab, home.email)).startswith("/account/merge")
    assert "Keep the guest’s draft" in lab.get("/account/merge").text
    assert len(belongings(home)["runs"]) == 1
    sent(lab.post("/sign-out"))
    assert (lab.get(DRAFT).json()["code"], belongings(lab)["account"]) == ("in the lab", None)

    sign_in(lab, home.email)
    sent(lab.post("/account/merge", data={"replaced": "bpr"}))
    kept = belongings(home)
    assert [run["report"]["solved"] for run in kept["runs"]] == [False, True]
    assert [(each["attempts"], bool(each["solved_at"])) for each in kept["progress"]] == [(2, True)]
    assert home.get(DRAFT).json() == {"code": "in the lab", "revision": 2}
    assert [(each["code"], each["reason"]) for each in belongings(home)["earlier_drafts"]] == [("at home", "merge")]
    sent(lab.post("/sign-out"))
    assert belongings(lab)["runs"] == []


def test_someone_elses_work_can_be_left_out_of_a_new_account(school):
    shared = school.guest()
    write(shared, "not mine")
    sent(shared.post("/sign-up", data={"name": "A", "email": new_email(), "password": PASSWORD, "leave_work": "on"}))
    assert belongings(shared)["drafts"] == []
    sent(shared.post("/sign-out"))
    assert shared.get(DRAFT).json()["code"] == "not mine"


def test_sessions_can_be_revoked(school):
    first = school.learner()
    second = school.signed_in(first.email)
    sent(first.post("/account/sign-out-elsewhere"))
    assert belongings(second)["account"] is None

    sign_in(second, first.email)
    change = {"password": PASSWORD, "new_password": "another password"}
    assert first.post("/account/password", data=change | {"password": "a guess"}).status_code == 403
    sent(first.post("/account/password", data=change))
    assert (belongings(first)["account"]["email"], belongings(second)["account"]) == (first.email, None)
    assert not school.opens(first.email)


def test_guessing_is_throttled_even_in_parallel_and_does_not_lock_the_owner_out(school):
    email, guesser = school.learner().email, school.guest()
    with ThreadPoolExecutor(8) as pool:
        answers = list(pool.map(lambda number: sign_in(guesser, email, f"guess {number}"), range(14)))
    assert sorted(answer.status_code for answer in answers) == [403] * PER_ACCOUNT_AND_IP + [429] * 4
    refused = sign_in(guesser, email)
    assert (refused.status_code, refused.headers["retry-after"]) == (429, "900")
    assert school.opens(email)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ({"password": "short"}, "8 to 256 characters"),
        ({"email": "nobody"}, "is not an email address"),
        ({"name": "\0<b>"}, "control character"),
        ({"name": " "}, "name is missing"),
    ],
)
def test_a_refused_form_comes_back_with_its_cause_and_what_was_typed(school, typed, cause):
    form = {"name": "<b>", "email": new_email(), "password": PASSWORD} | typed
    answer = school.guest().post("/sign-up", data=form, headers=BROWSER)
    assert answer.status_code == 422
    assert cause in answer.text
    assert f'value="{form["email"]}"' in answer.text
    assert "<b>" not in answer.text
    assert PASSWORD not in answer.text


@pytest.mark.parametrize("destination", ["//other.example", "/\\other.example", "https://other.example", "/\t/x"])
def test_no_link_leads_through_us_to_another_site(school, destination):
    assert sent(school.guest().post("/sign-out", params={"next": destination})) == "/"


def test_deleting_an_account_leaves_nothing_of_it_but_its_row_in_a_class(school, course):
    email = new_email()
    learner = school.learner(email, course.link)
    write(learner, email)
    submit(learner, f"# {email}")
    with closing(sqlite3.connect(school.server.data_dir / FILE_NAME)) as database:
        [[stored]] = database.execute("SELECT password_hash FROM accounts WHERE email = ?", [email])
        assert stored.startswith("$argon2id$")
        assert learner.post("/account/delete", data={"password": "a guess"}).status_code == 403
        sent(learner.post("/account/delete", data={"password": PASSWORD}))
        for [table] in database.execute(
            "SELECT name FROM sqlite_master WHERE type = 'table' AND name != 'seats'"
        ).fetchall():
            assert not any(email in str(row) for row in database.execute(f"SELECT * FROM {table}")), table
    assert not any(belongings(learner).values())
    assert [(row["email"], row["joined"], row["bpr attempts"]) for row in course.grades()] == [(email, "left", "1")]


@pytest.mark.parametrize("action", ["sign-out-elsewhere", "password", "delete", "reset"])
def test_work_that_was_set_aside_comes_back_however_the_session_ends(school, course, action):
    home, lab = school.learner(path=course.link), school.guest()
    write(lab, "the guest's")
    sent(sign_in(lab, home.email))
    path = course.reset_link(home.email) if action == "reset" else f"/account/{action}"
    sent(home.post(path, data={"password": PASSWORD, "new_password": "another password"}))
    assert (belongings(lab)["account"], lab.get(DRAFT).json()["code"]) == (None, "the guest's")


def test_a_new_password_works_at_once_after_too_many_wrong_tries(school, course):
    email, browser = school.learner(path=course.link).email, school.guest()
    answers = [sign_in(browser, email, "a guess").status_code for _ in range(PER_ACCOUNT_AND_IP + 1)]
    assert answers[-2:] == [403, 429]
    sent(browser.post(course.reset_link(email), data={"password": "another password"}))
    sent(browser.post("/sign-out"))
    sent(sign_in(browser, email, "another password"))


def test_a_refused_form_of_a_dead_link_says_that_the_link_is_dead(school):
    answer = school.guest().post("/password/dead", data={"password": PASSWORD}, headers=BROWSER)
    assert (answer.status_code, "This link has been used" in answer.text) == (404, True)
