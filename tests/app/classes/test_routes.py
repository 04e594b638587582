"""Who gets into a class, what its teacher can do to their accounts, and what comes out."""

from uuid import UUID

from sqlalchemy import update

from app.classes.roster import MOST_BYTES
from app.storage import tables
from tests.nodes import until
from tests.school import PASSWORD, Course, found, new_email, rows, sent, submit

OTHER = "some other password"


def standing(course):
    return [(row["email"], row["joined"], row["bpr attempts"]) for row in course.grades()]


def test_a_roster_changes_nothing_until_it_is_applied_and_nothing_the_second_time(course):
    roster = b"name,email\nA,a@example.org\nB,b@example.org\n"
    apply = found(r"/roster/[\w-]+", course.preview(roster))
    assert course.grades() == []
    sent(course.post(apply))
    links = course.get("/links.csv").text
    assert [row["name"] for row in rows(links)] == ["A", "B"]
    again = course.preview(roster)
    assert "changes nothing" in again.text
    assert course.post(apply).status_code == 409
    sent(course.post(found(r"/roster/[\w-]+", again)))
    assert course.get("/links.csv").text == links


def test_the_preview_asks_what_the_file_leaves_open_and_imports_only_what_it_has_shown(course):
    def answer(preview, **form):
        return course.teacher.post(course.path + found(r"/roster/[\w-]+", preview), data=form)

    asking = course.preview("Name,Nickname,Login\nJosé Müller,Pepe,jm1\n".encode("mac-roman"))
    assert ("José Müller" in asking.text, "JosŽ MŸller" in asking.text) == (True, True)
    asking = answer(asking, encoding="mac-roman")
    assert "emails are missing" in asking.text
    shown = answer(asking, domain="example.org")
    assert "<td>José Müller</td><td>jm1@example.org</td>" in shown.text
    changed = answer(shown, name="2")
    assert ("<td>Pepe</td>" in changed.text, course.grades(), answer(shown).status_code) == (True, [], 409)
    sent(answer(changed, name="2"))
    assert [(row["name"], row["email"]) for row in course.grades()] == [("Pepe", "jm1@example.org")]

    cancelled = course.preview(b"b@example.org")
    sent(answer(cancelled, cancel=""))
    assert answer(cancelled).status_code == 409


def test_a_roster_may_be_larger_than_code_but_has_its_own_limit(course):
    wide = b"name,email,notes\n" + b"A,a@example.org,%s\n" % (b"x" * 100_000) * 30
    assert "1 to add" in course.preview(wide).text
    for size in (MOST_BYTES + 1, MOST_BYTES + 100_000):
        refused = course.preview(b" " * size)
        assert (refused.status_code, "5 MB" in refused.text) == (413, True)


def test_a_personal_link_works_once(school, course):
    email = new_email()
    link = course.invite(email)
    assert course.teacher.post(link, data={"password": PASSWORD}).status_code == 409
    school.learner(email, link)
    assert school.guest().post(link, data={"password": OTHER}).status_code == 404
    assert standing(course) == [(email, "roster", "0")]


def test_registering_a_classmates_email_gains_nothing(school, course):
    email = new_email()
    squatter = school.learner(email, course.link, name="Squatter")
    submit(squatter, "1")
    link = course.invite(email, "Listed One")
    assert standing(course) == [(email, "no", "0"), ("", "link", "1")]

    owner = school.learner(email, link, password=OTHER)
    run = f"/api/runs/{submit(owner, '2')['id']}"
    assert school.signed_in(email, OTHER).get(run).status_code == 200
    assert school.signed_in(email).get(run).status_code == 404
    assert standing(course) == [(email, "roster", "1"), ("", "link", "1")]
    assert squatter.post("/account/password", data={"password": PASSWORD, "new_password": OTHER}).status_code == 409


def test_the_classs_link_does_not_take_an_email_from_its_roster(school, course):
    email = new_email()
    course.invite(email)
    answer = school.guest().post(course.link, data={"name": "A", "email": email, "password": PASSWORD})
    assert (answer.status_code, "personal link" in answer.text) == (409, True)
    assert not school.opens(email)


def test_a_learner_who_joined_by_link_becomes_one_row_with_their_personal_link(school, course):
    learner = school.learner(path=course.link)
    submit(learner, "1")
    school.learner(learner.email, course.invite(learner.email))
    assert standing(course) == [(learner.email, "roster", "1")]
    assert learner.post(course.invite(new_email())).status_code == 409


def test_listing_an_email_gives_a_teacher_no_hold_on_its_account(school, course):
    outsider = school.learner()
    run = f"/api/runs/{submit(outsider, 'secret = 1')['id']}"
    link = course.invite(outsider.email)
    assert course.post(f"{course.seat(outsider.email)}/reset").status_code == 403
    puppet = school.learner(outsider.email, link, password=OTHER)
    reset = course.reset_link(outsider.email)
    assert puppet.post(reset, data={"password": PASSWORD}).status_code == 409
    sent(puppet.post(reset, data={"password": "a third password"}))
    assert [client.get(run).status_code for client in (course.teacher, puppet, outsider)] == [404, 404, 200]
    assert school.signed_in(outsider.email).get(run).status_code == 200


def test_a_teacher_cannot_reset_an_account_that_came_from_outside(school, course, other_teacher):
    for visitor in (school.learner(), other_teacher):
        sent(visitor.post(course.link))
        assert course.post(f"{course.seat(visitor.email)}/reset").status_code == 403


def test_a_reset_link_works_once_and_signs_other_browsers_out(school, course):
    learner = school.learner(path=course.link)
    replaced, link = course.reset_link(learner.email), course.reset_link(learner.email)
    school.learner(learner.email, link, password=OTHER)
    assert [school.guest().get(each).status_code for each in (replaced, link)] == [404, 404]
    assert learner.get("/account/data.json").json()["account"] is None
    assert (school.opens(learner.email), school.opens(learner.email, OTHER)) == (False, True)


def test_a_teachers_hold_ends_when_the_learner_joins_another_teachers_class_or_leaves(school, course, other_teacher):
    second = Course(other_teacher)
    mover, leaver = school.learner(path=course.link), school.learner(path=course.link)
    links = [course.reset_link(each.email) for each in (mover, leaver)]
    sent(mover.post(second.link))
    sent(leaver.post(f"/account{course.path}/leave"))
    assert [school.guest().get(link).status_code for link in links] == [404, 404]
    assert [each.post(f"{each.seat(mover.email)}/reset").status_code for each in (course, second)] == [403, 403]


def test_registering_a_teachers_email_gains_nothing(school):
    squatter = school.learner()
    school.learner(squatter.email, school.teacher_link(squatter.email), password=OTHER)
    assert school.signed_in(squatter.email, OTHER).get("/classes").status_code == 200
    assert school.signed_in(squatter.email).get("/classes").status_code == 403


def test_a_learner_who_is_made_a_teacher_can_keep_their_account(school):
    learner = school.learner()
    run = submit(learner, "1")
    promoted = school.teacher(learner.email)
    assert [promoted.get(path).status_code for path in ("/classes", f"/api/runs/{run['id']}")] == [200, 200]


def test_a_teacher_sees_only_runs_of_the_tests_and_only_until_they_remove_the_learner(school, course):
    learner = school.learner(path=course.link)
    tests, script = (submit(learner, "1", mode=mode)["id"] for mode in ("tests", "script"))
    seat = course.seat(learner.email)
    assert [course.teacher.get(f"/api/runs/{run}").status_code for run in (tests, script)] == [200, 404]
    assert [course.get(f"{seat}/runs/bpr", run=run).status_code for run in (tests, script)] == [200, 404]
    sent(course.post(f"{seat}/remove"))
    assert course.teacher.get(f"/api/runs/{tests}").status_code == 404


def test_an_emptied_row_has_a_new_link(school, course):
    email = new_email()
    first = course.invite(email)
    school.learner(email, first)
    sent(course.post(f"{course.seat(email)}/release"))
    assert standing(course) == [(email, "no", "0")]
    assert rows(course.get("/links.csv").text)[0]["link"] != first


def test_the_classs_link_can_be_replaced_and_turned_off(school, course):
    old = course.link
    sent(course.post("/join-link", wanted="true"))
    new = course.link
    assert [school.guest().get(link).status_code for link in (old, new)] == [404, 200]
    sent(course.post("/join-link", wanted="false"))
    assert school.guest().get(new).status_code == 404


def test_names_stay_text_in_sheets_and_pages(school, course):
    school.learner("=x@example.org", course.invite("=x@example.org", "=1+1;=2+2 <img src=x> é"))
    sheet = course.get("/grades.csv")
    assert sheet.content.startswith(b"\xef\xbb\xbfname,email,")
    assert '\r\n"\'=1+1;=2+2 <img src=x> é","\'=x@example.org",' in sheet.text
    for path in ("", "/people", course.seat("=x@")):
        assert "&lt;img src=x&gt;" in course.get(path).text


def test_a_learners_page_says_when_the_account_on_a_roster_row_is_someone_elses(school, course):
    own, other = new_email(), new_email()
    school.learner(own, course.invite(own))
    stranger = school.learner(name="Someone Else")
    sent(stranger.post(course.invite(other)))
    for path in ("/people", course.seat(other), course.seat(other) + "/runs/bpr"):
        assert f"Someone Else ({stranger.email})" in course.get(path).text
    assert "account on this row" not in course.get(course.seat(own)).text


def test_find_works_on_the_page_that_refused_a_roster(course):
    course.invite(new_email())
    refused = course.teacher.post(f"{course.path}/roster", headers={"accept": "text/html"})
    assert (refused.status_code, f'role="search" action="{course.path}/people"' in refused.text) == (422, True)


def test_a_learner_is_told_beforehand_what_the_class_keeps(school, course):
    assert "the class keeps your grades" in school.guest().get(course.link).text
    page = school.learner(path=course.link).get("/account").text
    assert ("it keeps your grades and the runs" in page, "your grades, but none of your code" in page) == (True, True)


def test_the_api_keeps_a_runs_first_report_and_gives_its_regrade_beside_it(school, course, bpr):
    loser, gainer = school.learner(path=course.link), school.learner(path=course.link)
    lost, gained = submit(loser, bpr.reference)["id"], submit(gainer, "")["id"]
    with school.stored() as stored:
        for run_id, code in {lost: "", gained: bpr.reference}.items():
            stored.execute(update(tables.runs).filter_by(id=UUID(run_id)).values(version="old", code=code))
    sent(course.post("/regrades/bpr"))
    until(lambda: "would change for 2" in course.get("/regrades/bpr").text)
    regrade_id = found(r'(?<=name="regrade_id" value=")\d+', course.get("/regrades/bpr"))
    for _ in range(2):
        sent(course.post("/regrades/bpr/apply", regrade_id=regrade_id))

    for learner, run_id, first in [(loser, lost, True), (gainer, gained, False)]:
        for run in (learner.get(f"/api/runs/{run_id}").json(), *learner.get("/api/exercises/bpr/runs").json()):
            [regrade] = run["regrades"]
            assert (run["solved"], regrade["solved"], regrade["in_force"]) == (first, not first, True)
        assert any(each["solved"] for each in learner.get("/api/exercises").json()) is not first
        assert ("not solved" in learner.get(f"/api/runs/{run_id}/report.txt").text) is first
        assert learner.get("/api/exercises/bpr/notes").status_code == 200
    chart = gainer.get(f"/api/runs/{gained}").json()["regrades"][0]["charts"][0]["url"]
    assert [each.get(chart).status_code for each in (gainer, course.teacher, loser)] == [200, 200, 404]


def test_a_removed_teacher_keeps_no_hold_on_a_class_and_the_successor_gets_all_of_it(school, other_teacher, paperkata):
    def command(*arguments):
        return paperkata("teacher", *arguments, "--data-dir", school.server.data_dir)

    leaver = school.teacher()
    course = Course(leaver)
    learner = school.learner(path=course.link)
    run = f"/api/runs/{submit(learner, '1')['id']}"
    reset, grades = course.reset_link(learner.email), course.grades()
    assert f"<{leaver.email}>\n    {course.name} (learners: 1)\n" in command("list").stdout
    refused = command("remove", leaver.email)
    assert (refused.returncode, course.name in refused.stderr, course.grades()) == (2, True, grades)

    assert course.name in command("remove", leaver.email, "--to", other_teacher.email).stdout
    assert [leaver.get(path).status_code for path in (course.path, run, reset)] == [403, 404, 404]
    assert school.opens(leaver.email)
    course.teacher = other_teacher
    assert course.grades() == grades
    assert learner.get(course.reset_link(learner.email)).status_code == 200
