"""The two halves of a launch: the request that the site sends the browser off with, and the check of what returns.

Nothing is stored in between. The state is a digest of a cookie that only this browser has, and the nonce is a digest
of the state. So an id_token fits one state, and a state fits one browser.
"""

import re
import secrets
from dataclasses import dataclass
from datetime import timedelta
from typing import Self

from pydantic import ValidationError
from sqlalchemy import Connection, delete, exists, insert, select

from app.accounts.fields import quote
from app.accounts.learners import digest
from app.clock import now
from app.errors import RefusedError
from app.lti.messages import Id, Launch, Message, first_fault
from app.lti.platforms import Platform
from app.lti.urls import origins_of, require_url, with_query
from app.storage.tables import lti_nonces

CLOCK_AHEAD = timedelta(minutes=5)
CLOCK_BEHIND = timedelta(minutes=1)
OLDEST = timedelta(hours=1)
AGAIN = "Open the link in your course again."

_STATE = re.compile(r"([0-9]{1,15})-([0-9a-f]{32})-([0-9a-f]{64})")


class Login(Message):
    """How a platform begins a launch. None of it is signed."""

    iss: Id
    login_hint: str
    target_link_uri: str
    lti_message_hint: str | None = None
    client_id: str | None = None
    lti_deployment_id: str | None = None

    @classmethod
    def read(cls, fields: dict[str, object]) -> Self:
        try:
            return cls.model_validate({name: value for name, value in fields.items() if value})
        except ValidationError as error:
            raise RefusedError(f"This is not an LTI 1.3 login: {first_fault(error)}.") from None

    def choose(self, of_issuer: list[Platform]) -> Platform:
        found = [each for each in of_issuer if self.client_id in (None, each.client_id)]
        if len(found) > 1:
            found = [each for each in found if self.lti_deployment_id in each.deployment_ids] or found
        if len(found) > 1:
            raise RefusedError(f"The issuer {quote(self.iss)} has several registrations, and sent no client_id.")
        if not found:
            client = f" with the client id {quote(self.client_id)}" if self.client_id else ""
            raise RefusedError(f"The issuer {quote(self.iss)} is not registered{client}. Ask the site's operator.")
        return found[0]

    def request(self, platform: Platform, state: "State", redirect_uri: str) -> str:
        """Where the browser asks the platform for an id_token."""
        fixed = {"scope": "openid", "response_type": "id_token", "response_mode": "form_post", "prompt": "none"}
        hints = self.model_dump(include={"login_hint", "lti_message_hint"}, exclude_none=True)
        ours = {"client_id": platform.client_id, "redirect_uri": redirect_uri, "state": str(state)}
        return with_query(platform.auth_url, **fixed, **hints, **ours, nonce=state.nonce)


@dataclass(frozen=True)
class State:
    platform_id: int
    salt: str
    """Random. It is also the name of the launch's cookie, since one page may hold several launches."""
    proof: str

    @classmethod
    def new(cls, platform_id: int, cookie: str) -> Self:
        salt = secrets.token_hex(16)
        return cls(platform_id, salt, digest(salt + cookie))

    @classmethod
    def read(cls, text: str) -> Self:
        if match := _STATE.fullmatch(text):
            return cls(int(match[1]), match[2], match[3])
        raise RefusedError(f"The launch's state is missing, or is not one that this site gave out. {AGAIN}")

    def __str__(self) -> str:
        return f"{self.platform_id}-{self.salt}-{self.proof}"

    @property
    def nonce(self) -> str:
        return digest(str(self))

    def fits(self, cookie: str) -> bool:
        return secrets.compare_digest(self.proof, digest(self.salt + cookie))


def read_launch(payload: bytes, platform: Platform, state: State) -> Launch:
    """Parses and checks the claims. The caller has verified the payload's signature."""
    try:
        launch = Launch.model_validate_json(payload)
    except ValidationError as error:
        raise RefusedError(f"The launch lacks what this site needs of LTI 1.3: {first_fault(error)}.") from None
    if launch.iss != platform.issuer:
        raise RefusedError(f"The launch's issuer is {quote(launch.iss)}, but {quote(platform.issuer)} began it.")
    _require_audience(launch, platform.client_id)
    _require_fresh(launch)
    if launch.nonce != state.nonce:
        raise RefusedError(f"The launch's nonce is not the one that this site asked for. {AGAIN}")
    for what, url in _urls_in(launch).items():
        require_url(url, f"The launch's {what}", given_by=platform.token_url)
    return launch


def origins_in(launch: Launch) -> list[str]:
    """The platform's hosts, as the launch names them. One of them may be showing it in a frame."""
    return origins_of([launch.presentation.return_url, *_urls_in(launch).values()])


def _urls_in(launch: Launch) -> dict[str, str]:
    """The URLs that the site may call or send a form to, by what a message calls them."""
    named = {
        "line item": launch.grades.lineitem,
        "list of line items": launch.grades.lineitems,
        "roster": launch.roster.context_memberships_url,
        "return URL": launch.picking and launch.picking.deep_link_return_url,
    }
    return {what: url for what, url in named.items() if url}


def require_unspent(connection: Connection, state: State) -> None:
    if connection.scalar(select(exists().where(lti_nonces.c.nonce == state.nonce))):
        raise RefusedError(f"This launch has already been used, and cannot be replayed. {AGAIN}")


def spend(connection: Connection, state: State) -> None:
    require_unspent(connection, state)
    connection.execute(delete(lti_nonces).where(lti_nonces.c.expires_at < now()))
    connection.execute(insert(lti_nonces), {"nonce": state.nonce, "expires_at": now() + OLDEST + 2 * CLOCK_AHEAD})


def _require_audience(launch: Launch, client_id: str) -> None:
    audiences = {launch.aud} if isinstance(launch.aud, str) else set(launch.aud)
    if client_id not in audiences:
        raise RefusedError(f"The launch is for another audience than this site's client id, {quote(client_id)}.")
    if (launch.azp is not None or len(audiences) > 1) and launch.azp != client_id:
        raise RefusedError(
            f"Of its audience, the launch does not name {quote(client_id)} as the party it is for (azp)."
        )


def _require_fresh(launch: Launch) -> None:
    if launch.exp < (now() - CLOCK_BEHIND).timestamp() or launch.iat < (now() - OLDEST).timestamp():
        raise RefusedError(f"The launch has expired. {AGAIN} If that fails too, a server's clock is wrong.")
    if max(launch.iat, launch.nbf) > (now() + CLOCK_AHEAD).timestamp():
        raise RefusedError("The launch is dated in the future, so the platform's clock or this site's is wrong.")
