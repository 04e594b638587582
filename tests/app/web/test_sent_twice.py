"""A form that is sent twice ends as if it was sent once."""

import re
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import timedelta

import pytest
from sqlalchemy import update

from app.accounts.learners import new_token
from app.clock import now
from app.storage import tables
from app.storage.database import FILE_NAME
from app.web import receipts
from app.web.receipts import Answer, Receipt
from app.web.templating import STAMP, TEMPLATES
from grader.catalog import Catalog
from tests.room import Pages
from tests.school import PASSWORD, found, new_email, sent

DRAFT = "/api/exercises/bpr/draft"


def stamp(page):
    return {STAMP: found(rf'(?<=name="{STAMP}" value=")[\w-]+', page)}


def thrice(school, client, page, action=None, files=None, **fields):
    """Sends a page's form twice at once, and then with whichever cookie that has left in the browser."""
    form = fields | stamp(client.get(page) if isinstance(page, str) else page)

    def send(_):
        copy = school.guest()
        copy.cookies = client.cookies
        return copy.post(action or page, data=form, files=files)

    with ThreadPoolExecutor(2) as pool:
        first, second = pool.map(send, range(2))
    assert dict(first.cookies) == dict(second.cookies)
    client.cookies.update(first.cookies)
    answers = [first, second, client.post(action or page, data=form, files=files)]
    assert len({(each.status_code, each.headers.get("location"), each.text) for each in answers}) == 1
    assert first.status_code < 400, first.text
    return first


def email_of(client):
    account = client.get("/account/data.json").json()["account"]
    return account and account["email"]


def test_signing_in_and_out_keeps_the_guests_work(school):
    email, lab = school.learner().email, school.guest()
    lab.put(DRAFT, json={"code": "the guest's", "revision": 0})
    assert sent(thrice(school, lab, "/sign-in", email=email, password=PASSWORD)).startswith("/account/merge")
    assert "signed in on 2 browsers" in lab.get("/account").text
    thrice(school, lab, "/account", "/sign-out")
    assert (email_of(lab), lab.get(DRAFT).json()["code"]) == (None, "the guest's")


def test_a_double_clicked_wrong_password_is_one_try(database, database_settings):
    site, cookie = Pages(database_settings, database, Catalog({}, {})), new_token()
    form = {"email": "a@example.org", "password": "wrong"} | stamp(site.ask(cookie, "/sign-in"))
    first, second = (site.ask(cookie, "/sign-in", **form) for _ in range(2))
    assert (first.status_code, first.text) == (403, second.text)
    site.ask(cookie, "/sign-in", **form | {STAMP: "from the refusal's page"})
    with database.reading() as connection:
        assert len(connection.execute(tables.guesses.select()).all()) == 2


@pytest.mark.parametrize("way_in", ["sign-up", "class", "personal", "teacher"])
def test_each_way_in_makes_one_account(school, course, way_in):
    email, newcomer = new_email(), school.guest()
    links = {"class": lambda _: course.link, "personal": course.invite, "teacher": school.teacher_link}
    thrice(school, newcomer, links.get(way_in, lambda _: "/sign-up")(email), name="A", email=email, password=PASSWORD)
    assert email_of(newcomer) == email


def test_a_password_is_changed_and_an_account_deleted(school):
    learner = school.learner()
    thrice(school, learner, "/account", "/account/password", password=PASSWORD, new_password="another password")
    assert email_of(learner) == learner.email
    thrice(school, learner, "/account", "/account/delete", password="another password")
    assert email_of(learner) is None


def test_a_teachers_forms(school, teacher):
    path = sent(thrice(school, teacher, "/classes", name="Twice")).removesuffix("/people")
    roster = {"roster": ("roster.csv", f"name,email\nA,{new_email()}\n".encode())}
    preview = thrice(school, teacher, f"{path}/people", f"{path}/roster", files=roster)
    thrice(school, teacher, preview, found(rf"{path}/roster/[\w-]+", preview))
    seat = found(rf"{path}/learners/\d+", teacher.get(f"{path}/people"))
    thrice(school, teacher, seat, f"{seat}/remove")
    thrice(school, teacher, f"{path}/settings", f"{path}/delete", confirmation="Twice")


def test_a_reloaded_page_shows_the_same_reset_link_which_is_not_stored(school, course):
    seat = course.path + course.seat(school.learner(path=course.link).email)
    link = found(r"/password/[\w-]+", thrice(school, course.teacher, seat, f"{seat}/reset"))
    assert school.guest().get(link).status_code == 200
    with closing(sqlite3.connect(school.server.data_dir / FILE_NAME)) as database:
        stored = str(database.execute("SELECT * FROM receipts").fetchall())
    assert link.rpartition("/")[2] not in stored


def test_a_form_from_a_new_page_or_another_browser_is_carried_out(school, course):
    links, form = set(), {}
    for _ in range(2):
        form = stamp(course.get("/people"))
        sent(course.post("/join-link", **form))
        links.add(course.link)
    assert len(links) == 2
    assert school.guest().post(f"{course.path}/join-link", data=form).status_code == 401


def test_the_two_copies_can_reach_different_nodes(school, start_server):
    browser, other_node = school.guest(), start_server(school.server.data_dir, ready=False)
    form = {"name": "A", "email": new_email(), "password": PASSWORD} | stamp(browser.get("/sign-up"))
    with other_node.client(cookies=dict(browser.cookies)) as copy, ThreadPoolExecutor(2) as pool:
        first, second = pool.map(lambda client: client.post("/sign-up", data=form), (browser, copy))
    assert (sent(first), first.cookies["paperkata"]) == (sent(second), second.cookies["paperkata"])
    assert email_of(browser) == form["email"]


def test_a_script_that_missed_its_new_cookie_gets_it_again(school):
    script, form = school.guest(), {"name": "A", "email": new_email(), "password": PASSWORD}
    old = dict(script.get("/").cookies)
    sent(script.post("/sign-up", data=form))
    script.cookies = old
    assert script.post("/sign-up", data=form).cookies["paperkata"] != old["paperkata"]


def test_every_form_that_posts_is_written_so_that_it_gets_a_stamp():
    tags = [tag for path in TEMPLATES.rglob("*.html") for tag in re.findall(r"<form\b[^>]*>", path.read_text())]
    assert len(tags) > 20
    assert [tag for tag in tags if "post" in tag.lower() and ' method="post"' not in tag] == []


def test_a_form_whose_node_died_can_be_sent_again_and_only_its_browser_gets_the_answer(connection):
    receipt, answer = Receipt("old", b"form"), Answer(303, [(b"location", b"/")], b"", "new")
    assert [receipts.claim(connection, receipt) for _ in range(2)] == [True, False]
    assert receipts.is_pending(connection, receipt)
    connection.execute(update(tables.receipts).values(expires_at=now()))
    assert not receipts.is_pending(connection, receipt)
    assert receipts.claim(connection, receipt)
    receipts.settle(connection, receipt, answer, {"old", "new"}, timedelta(hours=1))
    kept = [receipts.answer(connection, Receipt(cookie, b"form")) for cookie in ("old", "new", "other")]
    assert kept == [answer, answer, None]
