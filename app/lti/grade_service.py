"""Assignment and Grade Services: reading a link's column in the platform's gradebook, and writing a score into it."""

import json
import math
from datetime import datetime
from typing import Any

from pydantic import Field

from app.lti.calls import PlatformError, RateLimitError, UnavailableError
from app.lti.client import Client
from app.lti.deliveries import Delivery
from app.lti.links import RESULTS, Link
from app.lti.messages import Deadline, Message
from app.lti.platforms import Platform
from app.lti.urls import below, with_query

MEDIA = "application/vnd.ims.lis."
# Platforms round what they store.
ROUNDING = 0.005
# Some platforms offer results and cannot give them, which must not hold scores back for ever.
RESULT_TRIES = 3


class LineItem(Message):
    id: str = ""
    points: float | None = Field(None, alias="scoreMaximum", ge=0)
    due_at: Deadline = Field(None, alias="endDateTime")
    resource_link_id: str | None = Field(None, alias="resourceLinkId")


class _Result(Message):
    subject: str = Field(alias="userId")
    points: float | None = Field(None, alias="resultScore")
    maximum: float = Field(1, alias="resultMaximum")


async def read_line_item(client: Client, platform: Platform, link: Link) -> LineItem | None:
    """The line item that the launch named. If it named none, the link's only one in the course's list, or None."""
    scope = link.scope
    if link.line_item_url:
        answer = await client.service(
            platform, scope, "GET", link.line_item_url, {"accept": MEDIA + "v2.lineitem+json"}
        )
        return answer.read(LineItem, "a line item")
    found: list[LineItem] = []
    if link.line_items_url:
        url = with_query(link.line_items_url, resource_link_id=link.resource_link_id)
        async for page in client.pages(platform, scope, url, MEDIA + "v2.lineitemcontainer+json"):
            listed = page.read(list[LineItem], "line items")
            found += [each for each in listed if each.resource_link_id == link.resource_link_id][:2]
    return found[0] if len(found) == 1 else None


async def send_score(client: Client, platform: Platform, delivery: Delivery) -> None:
    line_item = str(delivery.link.line_item_url)
    if RESULTS in delivery.link.scopes and math.isfinite(delivery.may_replace):
        await _require_no_higher_grade(client, platform, line_item, delivery)
    headers = {"content-type": MEDIA + "v1.score+json"}
    url = below(line_item, "scores")
    await client.service(platform, delivery.link.scope, "POST", url, headers, json.dumps(_score(delivery)))


async def _require_no_higher_grade(client: Client, platform: Platform, line_item: str, delivery: Delivery) -> None:
    """A teacher may have given a higher grade in the platform, or this site may have lost the work that earned it."""
    url = with_query(below(line_item, "results"), user_id=delivery.subject)
    headers = {"accept": MEDIA + "v2.resultcontainer+json"}
    try:
        answer = await client.service(platform, delivery.link.scope, "GET", url, headers)
        results = answer.read(list[_Result], "results")
    except RateLimitError:
        raise
    except PlatformError as error:
        if isinstance(error, UnavailableError) and delivery.tries < RESULT_TRIES:
            raise
        return
    for each in results:
        if each.subject == delivery.subject and (each.points or 0) > (delivery.may_replace + ROUNDING) * each.maximum:
            theirs = f"{each.points:g} of {each.maximum:g}"
            raise PlatformError(f"Not sent: the LMS has a higher grade, {theirs}, that did not come from here.")


def _score(delivery: Delivery) -> dict[str, Any]:
    score: dict[str, Any] = {"userId": delivery.subject, "timestamp": _written(delivery.stamped_at)}
    if delivery.points is None:
        return score | {"activityProgress": "Initialized", "gradingProgress": "NotReady"}
    if delivery.submitted_at:
        # Otherwise Canvas takes the time of arrival, and marks work late that a regrade or an outage has delayed.
        score["submission"] = {"submittedAt": _written(delivery.submitted_at)}
    return score | {
        "scoreGiven": delivery.points,
        "scoreMaximum": delivery.maximum,
        "activityProgress": "Completed" if delivery.solved else "Submitted",
        "gradingProgress": "FullyGraded",
    }


def _written(moment: datetime) -> str:
    return moment.isoformat(timespec="milliseconds")
