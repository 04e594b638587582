"""Short-lived cookies that come back with a platform's form, and in its frame."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, Request, Response

from app.web.dependencies import SiteUrl

SECONDS = 600


@dataclass(frozen=True)
class _Cookies:
    request: Request
    site_url: SiteUrl

    def get(self, name: str) -> str:
        return next(filter(None, (self.request.cookies.get(prefix + name) for prefix in self._kinds)), "")

    def put(self, response: Response, name: str, value: str, seconds: int = SECONDS) -> Response:
        for prefix, attributes in self._kinds.items():
            cookie = f"{prefix}{name}={value}; Max-Age={seconds}; Path=/; HttpOnly; {attributes}"
            response.headers.append("set-cookie", cookie)
        response.headers["cache-control"] = "no-store"
        return response

    def drop(self, response: Response, name: str) -> Response:
        return self.put(response, name, "", 0)

    @property
    def _kinds(self) -> dict[str, str]:
        """The attributes, by the name's prefix."""
        # Only such a cookie passes where third-party ones are blocked. With this prefix, no sibling host can set it.
        kinds = {"__Host-lti-": "Secure; SameSite=None; Partitioned"}
        # In a trial on plain HTTP, beside a platform on the same host, not every browser keeps a secure cookie.
        return kinds if self.site_url.startswith("https:") else kinds | {"lti-": "SameSite=Lax"}


LaunchCookies = Annotated[_Cookies, Depends()]
