"""One node's dealings with the platforms. It remembers their keys, and the access tokens that they have given."""

import asyncio
import math
import time
from collections import defaultdict
from collections.abc import AsyncIterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Annotated, Any

from joserfc import jws
from joserfc.errors import JoseError
from joserfc.jwk import RSAKey
from pydantic import Field

from app.accounts.learners import new_token
from app.errors import RefusedError
from app.lti import keys
from app.lti.calls import Answer, Caller, PlatformError, UnavailableError
from app.lti.messages import Message
from app.lti.platforms import Platform
from app.lti.urls import origin_of
from app.storage.database import Database

ALGORITHMS = ("RS256", "RS384", "RS512")
# A platform's keys are fetched again after this long, so that one which it has withdrawn stops working.
KEYS_KEPT_SECONDS = 600
# Anyone can send a launch that no key fits, and each would otherwise be one more request to the platform.
KEYS_PAUSE_SECONDS = 0.5
TOKEN_MARGIN_SECONDS = 60
MOST_PAGES = 400

_PUBLIC = {"kty", "n", "e", "kid", "alg"}
_REGISTRY = jws.JWSRegistry(algorithms=ALGORITHMS, strict_check_header=False)
# A header may carry a chain of certificates.
_REGISTRY.max_header_length = 16_384


class _KeySet(Message):
    keys: Annotated[list[dict[str, Any]], Field(max_length=100)]


class _Grant(Message):
    access_token: Annotated[str, Field(pattern=r"^[!-~]+$")]
    expires_in: float = 3600


@dataclass
class _Keys:
    turn: asyncio.Lock = field(default_factory=asyncio.Lock)
    known: list[RSAKey] = field(default_factory=list)
    good_until: float = -math.inf
    asked_at: float = -math.inf
    failure: str | None = None


@dataclass
class _Token:
    turn: asyncio.Lock = field(default_factory=asyncio.Lock)
    secret: str = ""
    good_until: float = -math.inf


class Client(Caller):
    def __init__(self, database: Database) -> None:
        self._database = database
        self._keys: defaultdict[str, _Keys] = defaultdict(_Keys)
        self._tokens: defaultdict[tuple[int, str], _Token] = defaultdict(_Token)

    async def verified(self, platform: Platform, token: str) -> bytes:
        """The payload of a JSON Web Token, if the platform has signed it."""
        try:
            signed = jws.extract_compact(token.encode(), registry=_REGISTRY)
            algorithm = signed.headers().get("alg")
        except (JoseError, ValueError, TypeError, AttributeError):
            raise RefusedError("The launch's id_token is not a signed JSON Web Token.") from None
        if algorithm not in ALGORITHMS:
            raise RefusedError("The launch's signature must be made with RS256, RS384 or RS512.")
        cached, began = self._keys[platform.jwks_url], time.monotonic()
        if not (began < cached.good_until and _is_signed_by(signed, cached.known)):
            await self._fetch_keys(platform.jwks_url, cached, since=began)
            if not _is_signed_by(signed, cached.known):
                raise RefusedError(f"The launch's signature fits none of the keys at {platform.jwks_url}.")
        return signed.payload

    async def service(
        self, platform: Platform, scope: str, method: str, url: str, headers: dict[str, str], content: str | None = None
    ) -> Answer:
        """Calls one of the platform's services, with an access token."""
        token = self._tokens[platform.id, scope]

        async def call(secret: str) -> Answer:
            return await self.call(
                method, url, headers=headers | {"authorization": f"Bearer {secret}"}, content=content
            )

        secret = await self._access(platform, scope, token)
        try:
            return await call(secret)
        except PlatformError as error:
            if error.answered != 401:
                raise
        # A token can be revoked before its time.
        return await call(await self._access(platform, scope, token, refused=secret))

    async def pages(self, platform: Platform, scope: str, url: str, media_type: str) -> AsyncIterator[Answer]:
        origin = origin_of(url)
        for _ in range(MOST_PAGES):
            yield (answer := await self.service(platform, scope, "GET", url, {"accept": media_type}))
            if not answer.next_url:
                return
            # The access token is sent with each page's request, and must not reach another host.
            if origin_of(url := answer.next_url) != origin:
                raise PlatformError(f"The platform's next page is not at {origin}, so this site does not fetch it.")
        raise PlatformError(f"The platform's list has more than {MOST_PAGES} pages, which is the limit.")

    async def _fetch_keys(self, url: str, cached: _Keys, since: float) -> None:
        async with cached.turn:
            if cached.asked_at < since:
                await asyncio.sleep(max(0, cached.asked_at + KEYS_PAUSE_SECONDS - time.monotonic()))
                cached.asked_at, cached.failure = time.monotonic(), None
                try:
                    cached.known = _usable((await self.call("GET", url)).read(_KeySet, "a key set"))
                    cached.good_until = cached.asked_at + KEYS_KEPT_SECONDS
                except PlatformError as error:
                    cached.failure = f"The launch's signature cannot be checked without the platform's keys. {error}"
            if cached.failure:
                raise PlatformError(cached.failure)

    async def _access(self, platform: Platform, scope: str, token: _Token, refused: str | None = None) -> str:
        async with token.turn:
            if token.secret == refused or time.monotonic() >= token.good_until:
                grant = await self._ask_for_access(platform, scope)
                lasts = max(grant.expires_in - TOKEN_MARGIN_SECONDS, grant.expires_in / 2)
                token.secret, token.good_until = grant.access_token, time.monotonic() + lasts
            return token.secret

    async def _ask_for_access(self, platform: Platform, scope: str) -> _Grant:
        claims = {"iss": platform.client_id, "sub": platform.client_id, "aud": platform.token_audience}
        form = {
            "grant_type": "client_credentials",
            "client_assertion_type": "urn:ietf:params:oauth:client-assertion-type:jwt-bearer",
            "client_assertion": await keys.sign(self._database, claims | {"jti": new_token()}),
            "scope": scope,
        }
        try:
            return (await self.call("POST", platform.token_url, data=form)).read(_Grant, "an access token")
        except UnavailableError:
            raise
        except PlatformError as error:
            # The fault is in the registration, which can be mended, so the score must wait and not count as refused.
            raise UnavailableError(f"The platform gives this site no access token. {error}") from None


def _usable(published: _KeySet) -> list[RSAKey]:
    """A set may also hold keys of other kinds, or for other uses."""
    usable = []
    for each in published.keys:
        if each.get("kty") == "RSA" and each.get("use", "sig") == "sig":
            with suppress(JoseError, ValueError, TypeError):
                usable.append(RSAKey.import_key({name: each[name] for name in each.keys() & _PUBLIC}))
    return usable


def _is_signed_by(signed: jws.CompactSignature, known: list[RSAKey]) -> bool:
    for key in known:
        if signed.headers().get("kid", key.kid) == key.kid or key.kid is None:
            with suppress(JoseError, ValueError, TypeError):
                if jws.validate_compact(signed, key, registry=_REGISTRY):
                    return True
    return False
