"""Deep Linking: the message that hands a teacher's choice of exercises back to the platform."""

from typing import Any

from app.accounts.learners import new_token
from app.classes.scoring import Terms
from app.errors import RefusedError
from app.lti.messages import DEEP_LINKING, LTI, VERSION, DeepLinkSettings
from app.lti.platforms import Platform
from app.lti.tickets import Picking
from grader.catalog import Catalog, Exercise

LINK = "ltiResourceLink"
# The platform puts the deadline in the variable's place at each launch.
DEADLINE = {"due": "$ResourceLink.submission.endDateTime"}


def require_links(settings: DeepLinkSettings) -> None:
    if LINK not in settings.accept_types:
        raise RefusedError("This place in the course takes no LTI links. Add an assignment or an activity instead.")


def chosen(catalog: Catalog, settings: DeepLinkSettings, slugs: list[str], tracks: list[str]) -> list[Exercise]:
    """In the front page's order. A track leaves out any exercise for classes only, which may be an exam."""
    path = [each for track in catalog.tracks for each in catalog.in_track(track)]
    if not (set(slugs) <= catalog.exercises.keys() and set(tracks) <= catalog.tracks.keys()):
        raise RefusedError("One of these is no longer on the site. Close the list, and open it again.")
    exercises = [each for each in path if each.slug in slugs or (each.track in tracks and not each.classes_only)]
    if len(exercises) > 1 and not settings.accept_multiple:
        raise RefusedError("This place in the course takes one exercise.")
    return exercises


def response(platform: Platform, picking: Picking, exercises: list[Exercise], launch_url: str) -> dict[str, Any]:
    """The claims. With no exercises, it tells the platform that the teacher has cancelled."""
    settings = picking.settings
    claims = {
        "iss": platform.client_id,
        "aud": platform.issuer,
        "nonce": new_token(),
        LTI + "message_type": "LtiDeepLinkingResponse",
        LTI + "version": VERSION,
        LTI + "deployment_id": picking.deployment_id,
        DEEP_LINKING + "content_items": [_item(each, settings, launch_url) for each in exercises],
    }
    return claims if settings.data is None else claims | {DEEP_LINKING + "data": settings.data}


def _item(exercise: Exercise, settings: DeepLinkSettings, launch_url: str) -> dict[str, Any]:
    custom = {"exercise": exercise.slug} | DEADLINE
    item: dict[str, Any] = {"type": LINK, "title": exercise.title, "url": launch_url, "custom": custom}
    if settings.accept_lineitem:
        item["lineItem"] = {"label": exercise.title, "scoreMaximum": Terms().points, "resourceId": exercise.slug}
    if "window" in settings.accept_presentation_document_targets:
        item["window"] = {"targetName": "_blank"}
    return item
