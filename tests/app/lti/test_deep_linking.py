"""The teacher picks exercises inside the platform."""

from grader.catalog import load_catalog
from tests.lms import DEEP_LINKING, INSTRUCTOR, LEARNER, LTI
from tests.lms_course import text_of
from tests.school import found, sent


def picker(lms, role=INSTRUCTOR, **settings):
    usual = {"deep_link_return_url": f"{lms.url}/back?a=1&b=2", "accept_types": ["link", "ltiResourceLink"]}
    claims = {"message_type": "LtiDeepLinkingRequest", "resource_link": ..., "custom": ...}
    return lms.launch(lms.browser(), "teacher", role, deep_linking_settings=usual | settings, **claims)


def pick(lms, page, **choice):
    """As in a frame, it has no cookie."""
    return lms.browser().post("/lti/pick", data={"ticket": found(r'(?<="ticket" value=")[^"]+', page), **choice})


def returned(lms, page):
    assert found(r'(?<=action=")[^"]+', page) == f"{lms.url}/back?a=1&b=2"
    return lms.read(found(r'(?<="JWT" value=")[^"]+', page))


def test_a_track_and_an_exercise_come_back_as_graded_links(lms, bpr):
    catalog = load_catalog()
    track = [each for each in catalog.tracks if catalog.in_track(each)][-1]
    page = picker(lms, accept_multiple=True, data="opaque ✓")
    assert page.headers["content-security-policy"].endswith(f"frame-ancestors {lms.url}")
    message = returned(lms, pick(lms, page, exercise="bpr", track=track))
    assert [message[name] for name in ("aud", LTI + "message_type", LTI + "deployment_id", DEEP_LINKING + "data")] == [
        lms.issuer,
        "LtiDeepLinkingResponse",
        lms.deployment_id,
        "opaque ✓",
    ]
    items = {each["custom"]["exercise"]: each for each in message[DEEP_LINKING + "content_items"]}
    assert set(items) == {"bpr", *(each.slug for each in catalog.in_track(track))}
    assert (items["bpr"]["title"], items["bpr"]["lineItem"]["scoreMaximum"]) == (bpr.title, 10)
    assert sent(lms.launch(lms.browser(), "ada", custom=items["bpr"]["custom"])) == "/exercises/bpr"


def test_the_picker_gives_only_what_the_platform_takes(lms, bpr):
    page = picker(lms, accept_lineitem=False)
    assert 'type="checkbox"' not in page.text
    assert "takes one exercise" in text_of(pick(lms, page, track=bpr.track))
    assert "no longer on the site" in text_of(pick(lms, page, exercise="gone"))
    [item] = returned(lms, pick(lms, page, exercise="bpr"))[DEEP_LINKING + "content_items"]
    assert "lineItem" not in item
    cancelled = returned(lms, pick(lms, page))
    assert (cancelled[DEEP_LINKING + "content_items"], DEEP_LINKING + "data" in cancelled) == ([], False)

    ticket = {"ticket": found(r'(?<="ticket" value=")[^"]+', page)}
    assert lms.browser().post("/lti/open", data=ticket).status_code == 403
    assert "Only the course's staff" in text_of(picker(lms, LEARNER))
    assert "takes no LTI links" in text_of(picker(lms, accept_types=["file"]))
    assert "must be an HTTPS URL" in text_of(picker(lms, deep_link_return_url="javascript:alert(1)"))
