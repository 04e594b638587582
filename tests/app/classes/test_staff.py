"""How staff come and go. tests/app/web/test_access.py has what each role can open."""

import re

from tests.school import PASSWORD, Course, found, new_email, sent


def post_of(client):
    return f"/staff/{client.get('/account/data.json').json()['account']['id']}"


def test_an_assistant_is_shown_no_link_into_the_class(school, course):
    course.invite(email := new_email())
    assistant = course.hire(school, "assistant")
    sent(course.post("/staff", name="Next", email=new_email(), role="teacher"))
    assert 'href="/classes"' in assistant.get("/").text
    for path in ("/people", "/staff", course.seat(email)):
        assert re.search("/claim/|/join/", course.get(path).text), path
        assert not re.search("/claim/|/join/", assistant.get(course.path + path).text), path


def test_an_invitation_works_once_and_neither_for_a_learner_of_the_class_nor_by_its_email(school, course):
    namesake, learner = school.learner(), school.learner(path=course.link)
    sent(course.post("/staff", name="New", email=namesake.email, role="teacher"))
    link = found(r"/claim/[\w-]+", course.get("/staff"))
    assert namesake.get(course.path).status_code == 403
    assert [each.post(link).status_code for each in (learner, course.teacher, namesake)] == [409, 409, 303]
    assert school.guest().post(link, data={"password": PASSWORD}).status_code == 404
    assert [namesake.get(course.path).status_code, namesake.post(course.link).status_code] == [200, 409]


def test_a_class_keeps_a_teacher_and_one_who_goes_keeps_no_hold_on_it(school, other_teacher):
    course = Course(school.teacher())
    first, learner = course.teacher, school.learner(path=course.link)
    for refused in (course.post("/staff/leave"), first.post("/account/delete", data={"password": PASSWORD})):
        assert (refused.status_code, "only teacher" in refused.text) == (409, True)
    sent(course.post("/staff", name="Second", email=other_teacher.email, role="teacher"))
    assert sent(other_teacher.post(found(r"/claim/[\w-]+", course.get("/staff")))) == course.path
    sent(course.post("/staff", name="Third", email=new_email(), role="teacher"))
    seen = [course.reset_link(learner.email), found(r"/claim/[\w-]+", course.get("/staff"))]

    course.teacher = other_teacher
    sent(course.post(f"{post_of(first)}/role", role="assistant"))
    assert [first.get(path).status_code for path in (*seen, f"{course.path}/settings")] == [404, 404, 403]
    sent(course.post(f"{post_of(first)}/remove"))
    assert first.get(course.path).status_code == 404
    assert learner.get(course.reset_link(learner.email)).status_code == 200
    by_and_what = rf"{other_teacher.email}\)</td><td>(\w+) Teacher One \({first.email}\) ([\w ]+)"
    assert re.findall(by_and_what, course.get("/log").text) == [("Removed", "from the staff"), ("Made", "assistant")]


def test_no_teacher_can_reset_an_account_that_reaches_beyond_their_classes(school, course, other_teacher):
    shared, elsewhere = Course(course.teacher), Course(other_teacher)
    in_both, helper = school.learner(path=course.link), school.learner(path=course.link)
    sent(in_both.post(shared.link))
    for where, who, role in [(shared, other_teacher, "teacher"), (elsewhere, helper, "assistant")]:
        sent(where.post("/staff", name="New", email=who.email, role=role))
        sent(who.post(found(r"/claim/[\w-]+", where.get("/staff"))))
    assert other_teacher.post(f"{shared.path}{shared.seat(in_both.email)}/reset").status_code == 403
    assert [course.post(f"{course.seat(each.email)}/reset").status_code for each in (in_both, helper)] == [200, 403]
