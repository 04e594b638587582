"""Registering platforms, by one link or by the command, and the site's own key."""

import asyncio
import re
import threading
from contextlib import aclosing

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from app.errors import RefusedError
from app.lti import calls, keys, registration
from app.lti.urls import origin_of, require_url
from tests.lms import INSTRUCTOR, SCOPE, TOOL, Reply
from tests.lms_course import LaunchedCourse, text_of, whoami

CANVAS = {"https://purl.imsglobal.org/spec/lti-platform-configuration": {"product_family_code": "canvas"}}


@pytest.fixture
def lti(paperkata, server):
    def run(*arguments):
        return paperkata("lti", *arguments, "--data-dir", server.data_dir, env={"PAPERKATA_PUBLIC_URL": server.url})

    return run


def register(lms, link, **headers):
    asked = {"openid_configuration": f"{lms.url}/configuration", "registration_token": "welcome"}
    return lms.browser().get(link, params=asked, headers=headers)


def test_one_invitation_registers_one_platform(new_lms, lti, school):
    link = lti("invite").stdout.strip()
    lms, late = new_lms(registered=False, audience="its own"), new_lms(registered=False)
    lms.configuration = {"authorization_server": "its own", "scopes_supported": [SCOPE + "score", "openid"]}
    assert "is for the LMS to open" in text_of(lms.browser().get(link))
    assert "data-registered" in register(lms, link).text
    site = lms.site.url
    ours = [lms.tool[name] for name in ("initiate_login_uri", "redirect_uris", "jwks_uri", "scope")]
    assert ours == [f"{site}/lti/login", [f"{site}/lti/launch"], f"{site}/lti/jwks", SCOPE + "score"]
    assert [each["type"] for each in lms.tool[TOOL]["messages"]] == ["LtiDeepLinkingRequest"]

    assert "deployment" in text_of(lms.launch(lms.browser(), "ada", deployment_id="another"))
    course = LaunchedCourse(lms, school)
    lms.enter("ada")
    course.override("Ada", 10)
    course.until_graded("ada", 10)

    for dead in (link, "/lti/register/guessed"):
        assert register(late, dead).status_code == 404
    assert not late.calls

    with school.stored() as stored:
        another = registration.invite(stored)
    lms.configuration["jwks_uri"] = f"{late.url}/keys"
    assert "registered already" in text_of(register(lms, another))


def test_a_failed_registration_says_why_and_leaves_the_invitation_good(new_lms, school):
    lms, other = new_lms(registered=False, deployment_id=None), new_lms(registered=False)
    with school.stored() as stored:
        link = registration.invite(stored)
    for configuration, cause in [
        ({"issuer": other.url}, "is not at its URL"),
        ({"issuer": f"{lms.url}/config"}, "is not at its URL"),
        ({"jwks_uri": "ftp://127.0.0.1/"}, "must be an HTTPS URL"),
        ({"token_endpoint": None}, "token_endpoint is missing"),
        ({"registration_endpoint": f"{lms.url}/elsewhere"}, "answered 401"),
    ]:
        lms.configuration = configuration
        assert cause in text_of(register(lms, link))
    assert not other.calls

    # Canvas shows the page on the school's host, and makes the deployment later.
    lms.configuration, school_host = CANVAS, "https://school.example.org"
    page = register(lms, link, **{"referer": f"{school_host}/keys", "sec-fetch-dest": "iframe"})
    assert page.headers["content-security-policy"].endswith(f"frame-ancestors {lms.url} {school_host}")
    assert lms.tool[TOOL]["messages"][0]["placements"][0].endswith("/assignment_selection")
    lms.enter("ada", deployment_id="first")
    assert "deployment 'second'" in text_of(lms.launch(lms.browser(), "ada", deployment_id="second"))


def test_the_commands_add_list_and_remove_a_platform_whose_classes_stay(new_lms, lti, school):
    lms = new_lms(registered=False)
    named = ["--issuer", lms.issuer, "--client-id", lms.client_id]
    urls = ["--auth-url", f"{lms.url}/auth", "--token-url", f"{lms.url}/token", "--jwks-url", f"{lms.url}/keys"]
    assert "also needs --deployment-id" in lti("add", *named, *urls).stderr
    assert f"{lms.site.url}/lti/jwks" in lti("add", *named, *urls, "--deployment-id", "one").stdout
    course, before = LaunchedCourse(lms, school), whoami(lms.enter("ada"))
    assert lms.client_id in lti("list").stdout

    assert lti("remove", *named).returncode == 0
    assert "is not registered" in text_of(lms.browser().get("/lti/login", params=lms.login))
    assert "has removed this class’s LMS" in text_of(course.get("/lms"))
    assert lti("add", *named, *urls, "--deployment-id", "two", "--deployment-id", "one").returncode == 0
    assert whoami(lms.enter("ada")) == before
    assert LaunchedCourse(lms, school).path == course.path
    assert "Week 1" in course.get("/lms").text
    assert whoami(lms.enter("teacher", INSTRUCTOR, deployment_id="two"))["staff"]


def test_a_rotated_key_stays_published_once_and_no_private_part_ever_is(guest, lti, school):
    def published():
        found = guest.get("/lti/jwks").json()["keys"]
        assert {name for each in found for name in each} == {"kty", "n", "e", "kid", "alg", "use"}
        return [each["kid"] for each in found]

    first = published()[0]
    said = lti("rotate-key").stdout
    second, kept = published()
    assert (kept, second in said) == (first, True)
    with school.stored() as stored:
        third = keys.rotate(stored)
    assert published() == [third, second]


@pytest.mark.parametrize(
    ("url", "given_by"),
    [
        ("http://lms.example.org/", None),
        ("http://127.0.0.1.example.org/", None),
        ("https://name:secret@lms.example.org/", None),
        ("https://*.example.org/", None),
        ("https://lms.example.org:99999/", None),
        ("https:///path", None),
        ("http://localhost/", "https://lms.example.org/"),
        ("https://[::1]/", "https://lms.example.org/"),
    ],
)
def test_a_url_must_be_https_unless_the_platform_is_on_loopback(url, given_by):
    with pytest.raises(RefusedError, match="loopback"):
        require_url(url, "It", given_by)


@given(st.text())
@example("a.example.org; script-src *")
@example("xn--")
def test_no_url_can_add_to_a_pages_policy(rest):
    origin = origin_of(f"https://{rest}")
    assert origin is None or re.fullmatch(r"https://[\w.:\[\]-]+", origin, re.ASCII)


def test_a_platform_that_never_answers_is_given_up_on(new_lms, monkeypatch):
    async def call():
        async with aclosing(calls.Caller()) as caller:
            await caller.call("GET", lms.url)

    lms, over = new_lms(registered=False), threading.Event()
    lms.meddle = lambda call: over.wait(60) and Reply(0)
    monkeypatch.setattr(calls, "SECONDS", 0.05)
    with pytest.raises(calls.UnavailableError, match="did not answer"):
        asyncio.run(call())
    over.set()
