"""What a route can ask for. All are `async`, or FastAPI would send each one to a thread."""

import ipaddress
from collections.abc import Callable
from typing import Annotated, TypeVar

from fastapi import Depends, HTTPException, Path, Request

from app.accounts import learners, tokens
from app.classes import availability, verdicts
from app.runs import drafts, progress
from app.services import Services
from app.web.templating import owner_of
from grader.catalog import Exercise

Route = TypeVar("Route", bound=Callable[..., object])

_TOKEN_ROUTES: set[Callable[..., object]] = set()


async def _services(request: Request) -> Services:
    services: Services = request.app.state.services
    return services


Site = Annotated[Services, Depends(_services)]


def takes_tokens(route: Route) -> Route:
    """Lets the holder of a personal token call this route. Every other one refuses them."""
    _TOKEN_ROUTES.add(route)
    return route


async def identify(request: Request, site: Site) -> learners.Learner:
    scheme, _, secret = request.headers.get("authorization", "").partition(" ")
    # A proxy that signs people in may send a JSON Web Token of its own.
    if scheme.lower() == "bearer" and not secret.startswith("eyJ"):
        return await _token_holder(request, site, secret.strip())
    learner = await site.database.read(learners.identify, request.state.token)
    # For the header of whichever page is sent.
    request.state.account = learner.account
    return learner


async def _token_holder(request: Request, site: Services, secret: str) -> learners.Learner:
    holder = await site.database.read(tokens.identify, secret)
    if holder is None:
        raise HTTPException(401, "This token is mistyped or revoked. Make a new one on your account page.")
    if request.scope.get("endpoint") not in _TOKEN_ROUTES:
        raise HTTPException(403, tokens.SCOPE)
    return holder


CurrentLearner = Annotated[learners.Learner, Depends(identify)]


async def _account(learner: CurrentLearner) -> learners.Account:
    if learner.account is None:
        raise HTTPException(401, "Sign in first.")
    return learner.account


CurrentAccount = Annotated[learners.Account, Depends(_account)]


async def admit(request: Request, site: Site, learner: CurrentLearner) -> None:
    """Refuses a request from a page that was loaded as another learner, and a guest where sign-in is required."""
    claimed = request.headers.get("paperkata-owner")
    if claimed is not None and claimed != owner_of(request, learner.account):
        raise HTTPException(401, "This browser has been signed out, or its cookie has changed.")
    if site.settings.require_sign_in:
        await _account(learner)


# Bounded, because a database refuses larger numbers and PostgreSQL refuses NUL.
RowId = Annotated[int, Path(ge=1, lt=2**63)]
Token = Annotated[str, Path(pattern=r"^[A-Za-z0-9_-]+$")]


async def _exercises(site: Site, learner: CurrentLearner) -> dict[str, Exercise]:
    exercises, account = site.catalog.exercises, learner.account
    hidden = {slug for slug, each in exercises.items() if each.classes_only}
    if hidden and account:
        # The site's teachers must see an exercise to assign it.
        hidden -= hidden if account.teacher else await site.database.read(availability.open_to, account)
    return {slug: each for slug, each in exercises.items() if slug not in hidden}


Exercises = Annotated[dict[str, Exercise], Depends(_exercises)]
"""Those that the caller may see, by slug. A route that lists exercises takes them from here."""


async def _exercise(slug: str, exercises: Exercises) -> Exercise:
    if slug not in exercises:
        raise HTTPException(404, "There is no exercise of that name.")
    return exercises[slug]


CurrentExercise = Annotated[Exercise, Depends(_exercise)]


async def _hold(site: Site, exercise: CurrentExercise, learner: CurrentLearner) -> availability.Hold | None:
    if learner.account is None:
        return None
    return await site.database.read(availability.hold_on_notes, learner.account.id, exercise.slug)


NotesHold = Annotated[availability.Hold | None, Depends(_hold)]


async def _progress(site: Site, learner: CurrentLearner) -> dict[str, progress.Progress]:
    return await site.database.read(verdicts.own_progress, learner.id)


CurrentProgress = Annotated[dict[str, progress.Progress], Depends(_progress)]
"""By slug. An exercise that the learner has not attempted is absent."""


async def _draft(site: Site, exercise: CurrentExercise, learner: CurrentLearner) -> drafts.Draft:
    return await site.database.read(drafts.load, learner.id, exercise)


CurrentDraft = Annotated[drafts.Draft, Depends(_draft)]


async def _address(request: Request) -> str:
    try:
        address = ipaddress.ip_address(request.client.host if request.client else "")
    except ValueError:
        return "unknown"
    if address.version == 4:
        return str(address)
    # One IPv6 host can pick any address in its /64.
    return str(address.ipv4_mapped or ipaddress.IPv6Network((int(address), 64), strict=False))


IpAddress = Annotated[str, Depends(_address)]
"""Where the request comes from, as fairness counts it."""


async def _site_url(request: Request, site: Site) -> str:
    return str(site.settings.public_url or request.base_url).removesuffix("/")


SiteUrl = Annotated[str, Depends(_site_url)]
"""The site's own URL with no slash at its end, for links that are used outside the site."""
