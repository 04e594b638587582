"""Which launches are let in, and which are refused."""

import time
from urllib.parse import urlsplit

import pytest
from joserfc import jws, jwt
from joserfc.jwk import OctKey, RSAKey

from tests.lms import INSTRUCTOR, Reply, StandIn, asked_in, key
from tests.lms_course import text_of, whoami
from tests.school import found, sent

FRAME = {"sec-fetch-dest": "iframe", "sec-fetch-site": "cross-site"}
DAY = 86_400


@pytest.fixture(scope="module")
def shared(server):
    with StandIn(server) as lms:
        yield lms


def refused(answer, browser, cause):
    assert answer.status_code in (400, 403, 404), answer.text
    assert cause in text_of(answer)
    assert "paperkata=" not in answer.headers.get("set-cookie", "")
    assert whoami(browser) is None
    return True


def framers(answer):
    return answer.headers["content-security-policy"].partition("frame-ancestors ")[2].split()


@pytest.mark.parametrize("method", ["GET", "POST"])
def test_one_click_signs_in_and_opens_the_exercise(shared, method):
    browser = shared.browser()
    from_elsewhere = {"sec-fetch-site": "cross-site", "origin": shared.url}
    fields = {"params" if method == "GET" else "data": shared.login}
    login = browser.request(method, "/lti/login", headers=from_elsewhere, **fields)
    asked = asked_in(login)
    assert {name: asked[name] for name in asked.keys() - {"state", "nonce"}} == {
        "tenant": "1",
        "scope": "openid",
        "response_type": "id_token",
        "response_mode": "form_post",
        "prompt": "none",
        "client_id": shared.client_id,
        "redirect_uri": f"{shared.site.url}/lti/launch",
        "login_hint": "who",
        "lti_message_hint": "a b&c",
    }
    cookie, _ = login.headers.get_list("set-cookie")
    assert {"HttpOnly", "Secure", "SameSite=None", "Partitioned"} <= set(cookie.split("; "))
    assert sent(browser.post("/lti/launch", data=shared.form(asked, "ada"), headers=from_elsewhere)) == "/exercises/bpr"
    assert list(browser.cookies) == ["paperkata"]
    assert whoami(browser) == whoami(shared.enter("ada"))
    assert whoami(browser)["name"] == "Ada"


def test_behind_https_only_a_cookie_that_no_other_host_can_set_counts(shared):
    browser = shared.browser()
    browser.headers["x-forwarded-proto"] = "https"
    form = shared.form(shared.log_in(browser), "ada")
    [(name, value)] = browser.cookies.items()
    planted = {"cookie": f"{name.removeprefix('__Host-')}={value}"}
    assert refused(browser.post("/lti/launch", data=form, headers=planted), browser, "not fit this browser")
    sent(browser.post("/lti/launch", data=form, headers={"cookie": f"{name}={value}"}))


def test_what_the_specification_allows_is_let_in(shared):
    now = time.time()
    for claims in [
        {"aud": [shared.client_id]},
        {"aud": [shared.client_id, "another"], "azp": shared.client_id},
        {"name": ..., "email": ..., "context": ..., "endpoint": ..., "namesroleservice": ...},
        {"name": None, "email": "not an address", "launch_presentation": {"return_url": None}, "custom": []},
        {"name": "Nul\0" + "x" * 300, "context": {"id": 7, "title": None}, "roles": [], "unknown": {"a": 1}},
        {"iat": now + 200, "nbf": now + 200, "exp": now + 500},
        {"iat": now - 300, "exp": now - 5},
    ]:
        assert whoami(shared.enter(f"person{len(str(claims))}", **claims))["name"], claims
    assert whoami(shared.enter("split", name=..., given_name="Zoë", family_name="Li"))["name"] == "Zoë Li"


@pytest.mark.parametrize(
    ("claims", "cause"),
    [
        ({"exp": time.time() - 120}, "has expired"),
        ({"iat": time.time() - DAY, "exp": time.time() + DAY}, "has expired"),
        ({"iat": time.time() + DAY, "exp": time.time() + 2 * DAY}, "in the future"),
        ({"nbf": time.time() + DAY}, "in the future"),
        ({"exp": ...}, "exp is missing"),
        ({"exp": "NaN"}, "exp:"),
        ({"aud": "another"}, "another audience"),
        ({"azp": "another"}, "(azp)"),
        ({"iss": "https://another.example.org"}, "issuer"),
        ({"nonce": "another"}, "nonce is not the one"),
        ({"nonce": ...}, "nonce is missing"),
        ({"deployment_id": "another"}, "deployment 'another'"),
        ({"deployment_id": ...}, "deployment_id is missing"),
        ({"sub": ...}, "sub is missing"),
        ({"sub": "a\0"}, "sub:"),
        ({"version": "1.1"}, "version:"),
        ({"message_type": "LtiStartProctoring"}, "message_type:"),
        ({"resource_link": ...}, "resource_link is missing"),
        ({"resource_link": {}}, "resource_link.id is missing"),
        ({"roles": ...}, "roles is missing"),
        ({"custom": {"exercise": "<b>gone"}}, "the exercise '<b>gone'"),
        ({"namesroleservice": {"context_memberships_url": "ftp://127.0.0.1/"}}, "must be an HTTPS URL"),
    ],
)
def test_a_launch_with_a_wrong_claim_is_refused_with_its_cause(shared, claims, cause):
    browser = shared.browser()
    answer = shared.launch(browser, "eve", **claims)
    assert refused(answer, browser, cause)
    assert framers(answer) == [shared.url]


def test_a_launch_for_several_audiences_must_name_this_site_as_its_party(shared):
    browser = shared.browser()
    assert refused(shared.launch(browser, "eve", aud=[shared.client_id, "another"]), browser, "(azp)")


def test_a_launch_that_the_platform_has_not_signed_is_refused(shared):
    browser = shared.browser()
    asked = shared.log_in(browser)
    claims, kid = shared.claims(asked["nonce"], "eve"), shared.key.kid
    header, _, signature = shared.form(asked, "ada")["id_token"].split(".")
    payload = shared.form(asked, "eve")["id_token"].split(".")[1]
    impostor = RSAKey.import_key(key("second").as_pem(private=True), {"kid": kid})
    public_key_as_secret = OctKey.import_key(shared.key.as_der(private=False).hex())
    for token, cause in [
        (jwt.encode({"alg": "RS256", "kid": kid}, claims, impostor), "fits none of the keys"),
        (f"{header}.{payload}.{signature}", "fits none of the keys"),
        (jwt.encode({"alg": "HS256", "kid": kid}, claims, public_key_as_secret), "must be made with RS256"),
        (f"eyJhbGciOiJub25lIn0.{payload}.", "must be made with RS256"),
        (jws.serialize_compact({"alg": "RS256"}, "[1", shared.key), "Invalid JSON"),
        *((junk, "not a signed JSON Web Token") for junk in ("", "é.é.é", "W10.e30.e30", "MQ.e30.e30")),
    ]:
        assert refused(browser.post("/lti/launch", data={"state": asked["state"], "id_token": token}), browser, cause)


def test_a_launch_works_once_and_only_in_the_browser_that_began_it(shared):
    own, thief, other = (shared.browser() for _ in range(3))
    form, others_form = shared.form(shared.log_in(own), "ada"), shared.form(shared.log_in(other), "eve")
    [(name, value)] = [each for each in own.cookies.items() if each[0].startswith("__Host-")]
    for cookie in ("", f"{name}={'a' * 43}"):
        assert refused(thief.post("/lti/launch", data=form, headers={"cookie": cookie}), thief, "not fit this browser")
    assert refused(own.post("/lti/launch", data=others_form), own, "not fit this browser")
    assert refused(other.post("/lti/launch", data=form | {"state": others_form["state"]}), other, "nonce")
    assert refused(own.post("/lti/launch", data=form | {"state": "made up"}), own, "state is missing")
    # A second tab's login does not spoil the first's.
    shared.log_in(own)
    sent(own.post("/lti/launch", data=form))
    for cookie in ("", f"{name}={value}"):
        assert refused(thief.post("/lti/launch", data=form, headers={"cookie": cookie}), thief, "already been used")


def test_a_login_or_a_platforms_refusal_names_its_cause(shared):
    browser = shared.browser()
    for change, cause in [
        ({"iss": "https://stranger.example.org"}, "is not registered"),
        ({"client_id": "another"}, "with the client id 'another'"),
        ({"login_hint": ""}, "login_hint is missing"),
        ({"iss": "\0"}, "iss:"),
    ]:
        assert refused(browser.get("/lti/login", params=shared.login | change), browser, cause)
    denied = {"state": shared.log_in(browser)["state"], "error": "login_required"}
    assert refused(browser.post("/lti/launch", data=denied), browser, "login_required")


def test_keys_are_kept_until_the_platform_signs_with_a_new_one(lms):
    for name in ("ada", "bob"):
        lms.enter(name)
    assert lms.calls["/keys"] == 1
    lms.key = key("second")
    lms.enter("ada")
    assert lms.calls["/keys"] == 2


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (Reply(302, headers={"location": "/moved"}), "a redirect, which this site does not follow"),
        (Reply(body=" " * (9 << 20)), "more than 8 MiB"),
        (Reply(body="<html>"), "a key set that cannot be read"),
        (Reply(0), "cannot be reached"),
    ],
)
def test_keys_that_cannot_be_fetched_are_named_as_the_cause(lms, reply, cause):
    lms.meddle, browser = lambda call: reply, lms.browser()
    assert refused(lms.launch(browser, "ada"), browser, cause)
    assert list(lms.calls) == ["/keys"]


def test_sites_that_share_an_issuer_share_no_account_and_no_class(new_lms):
    first = new_lms()
    second = new_lms(issuer=first.issuer, course=first.course, deployment_id="two", key=key("second"))
    one, other = (each.enter("same", INSTRUCTOR) for each in (first, second))
    assert whoami(one)["id"] != whoami(other)["id"]
    assert other.get(found(r"/classes/\d+", one.get("/classes"))).status_code == 404

    browser, unnamed = first.browser(), first.login | {"client_id": ""}
    assert refused(browser.get("/lti/login", params=unnamed), browser, "several registrations")
    by_deployment = browser.get("/lti/login", params=unnamed | {"lti_deployment_id": "two"})
    assert asked_in(by_deployment)["client_id"] == second.client_id


def test_a_frame_offers_a_new_tab_that_only_our_own_page_can_open(lms):
    frame, tab, school = lms.browser(), lms.browser(), "https://school.example.org"
    probe = frame.post("/lti/login", data=lms.login, headers=FRAME)
    form = lms.form(asked_in(frame.get(sent(probe), headers=FRAME)), "ada", launch_presentation={"return_url": school})
    offer = frame.post("/lti/launch", data=form, headers=FRAME)
    assert framers(offer) == [lms.url, school]
    action, ticket = found(r"/lti/open[^\"]+", offer), {"ticket": found(r'(?<="ticket" value=")[^"]+', offer)}
    assert tab.post(action, data=ticket, headers={"sec-fetch-site": "cross-site"}).status_code == 403
    assert tab.post("/lti/pick", data=ticket).status_code == 403
    assert sent(tab.post(action, data=ticket)) == "/exercises/bpr"
    assert whoami(tab)["name"] == "Ada"
    assert refused(frame.post(action, data=ticket), frame, "works once")
    for path in ("/", "/exercises/bpr", "/account", "/lti/launch"):
        assert framers(tab.get(path)) == ["'none'"]


def test_a_frame_without_cookies_offers_a_new_tab_before_the_platform_is_asked(shared):
    probe = shared.browser().post("/lti/login", data=shared.login, headers=FRAME)
    offer = shared.browser().get(sent(probe), headers=FRAME)
    assert (offer.status_code, framers(offer)) == (200, [shared.url])
    tab = shared.browser()
    asked = asked_in(tab.get(found(r'(?<=href=")http[^"]+', offer)))
    assert asked["lti_message_hint"] == "a b&c"
    assert sent(tab.post("/lti/launch", data=shared.form(asked, "ada"))) == "/exercises/bpr"


def test_a_guests_work_survives_a_launch_that_comes_without_the_sites_cookie(shared):
    guest = shared.browser()
    assert guest.put("/api/exercises/bpr/draft", json={"code": "mine = 1", "revision": 0}).status_code == 200
    bounce = shared.browser().post("/lti/login", data=shared.login, headers={"sec-fetch-dest": "document"})
    assert (urlsplit(sent(bounce)).path, bounce.headers.get("set-cookie")) == ("/lti/login", None)
    form = shared.form(asked_in(guest.get(sent(bounce))), "returning")
    guest.cookies.delete("paperkata")
    assert "mine" in text_of(guest.get(sent(guest.post("/lti/launch", data=form))))
