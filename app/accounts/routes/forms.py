"""What the account pages share: their fields, and replacing a session at sign-in or sign-out."""

import re
from typing import Annotated
from urllib.parse import urlencode

from fastapi import Depends, Form, Request, Response
from pydantic import BaseModel

from app.accounts import merging
from app.accounts.accounts import Newcomer
from app.accounts.fields import parse_email, parse_name
from app.accounts.learners import identify, new_token
from app.accounts.passwords import Passwords
from app.accounts.sessions import Browser
from app.web.dependencies import CurrentLearner, Site
from app.web.templating import redirect

Field = Annotated[str, Form()]

# Browsers take `//host` and `/\host` for another site.
_OUR_PATH = re.compile(r"/(?!/)[\w\-./?=&%]*", re.ASCII)


async def _destination(next: str = "/") -> str:
    return next if _OUR_PATH.fullmatch(next) else "/"


Destination = Annotated[str, Depends(_destination)]
"""Where to go afterwards."""


async def _passwords(request: Request) -> Passwords:
    passwords: Passwords = request.app.state.passwords
    return passwords


Argon2 = Annotated[Passwords, Depends(_passwords)]


class _SignUp(BaseModel):
    name: str = ""
    email: str = ""
    password: str = ""
    leave_work: bool = False
    """The guest's work in this browser is someone else's."""

    async def newcomer(self, passwords: Passwords, ip_address: str) -> Newcomer:
        name, email = parse_name(self.name), parse_email(self.email)
        return Newcomer(name, email, await passwords.hash(self.password, ip_address), keeps_work=not self.leave_work)


SignUp = Annotated[_SignUp, Form()]


async def _guest_work(site: Site, learner: CurrentLearner) -> list[merging.Work]:
    return await site.database.read(merging.offer, learner)


GuestWork = Annotated[list[merging.Work], Depends(_guest_work)]


class _Handover:
    """Gives a browser its new cookie when it signs in or out.

    A route passes `browser` to the write that replaces the session. If that works, it returns `go_to` or `welcome`.
    """

    def __init__(self, request: Request, site: Site, learner: CurrentLearner) -> None:
        self.browser = Browser(learner, new_token())
        self._request = request
        self._database = site.database

    def go_to(self, destination: str) -> Response:
        self._request.state.token = self.browser.next_token
        return redirect(destination)

    async def welcome(self, destination: str) -> Response:
        """Like `go_to`, but first offers to merge any work that a guest has done in this browser."""
        learner = await self._database.read(identify, self.browser.next_token)
        offered = await self._database.read(merging.offer, learner)
        return self.go_to(merge_path(destination) if offered else destination)


Handover = Annotated[_Handover, Depends()]


def merge_path(destination: str) -> str:
    """The path of the page that offers a guest's work, and then leads to `destination`."""
    return f"/account/merge?{urlencode({'next': destination})}"
