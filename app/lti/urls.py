"""Which of a platform's URLs the site will call, or send a browser to."""

import ipaddress
import re
from collections.abc import Iterable
from urllib.parse import urlencode, urlsplit

import httpx

from app.accounts.fields import quote
from app.errors import RefusedError

LONGEST = 2000
# An origin goes into a Content-Security-Policy, where a space, a star or a semicolon would have a meaning.
_HOST = re.compile(rb"[a-z0-9._:-]+")


def require_url(url: str, what: str, given_by: str | None = None) -> str:
    """`given_by` is a URL of the platform that gave `url`. A platform elsewhere may not point at this machine."""
    if origin_of(url) is None:
        raise RefusedError(f"{what}, {quote(url)}, must be an HTTPS URL, or plain HTTP on loopback.")
    if given_by and is_loopback(url) and not is_loopback(given_by):
        raise RefusedError(f"{what}, {quote(url)}, is on loopback, and the platform is not.")
    return url


def origin_of(url: str | None) -> str | None:
    """Such as `https://lms.example.org`. None unless `url` is one that a platform may have."""
    if not url or len(url) > LONGEST:
        return None
    try:
        parsed = httpx.URL(url)
        is_allowed = parsed.scheme == "https" or (parsed.scheme == "http" and is_loopback(url))
    except (httpx.InvalidURL, UnicodeError):
        return None
    if not (is_allowed and _HOST.fullmatch(parsed.raw_host) and 0 < (parsed.port or 1) < 2**16) or parsed.userinfo:
        return None
    return f"{parsed.scheme}://{parsed.netloc.decode()}"


def origins_of(urls: Iterable[str | None]) -> list[str]:
    return list(dict.fromkeys(filter(None, map(origin_of, urls))))


def is_loopback(url: str) -> bool:
    host = httpx.URL(url).host
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.removesuffix(".").rpartition(".")[2] == "localhost"


def below(url: str, name: str) -> str:
    """Adds to the path. Moodle's line items have a query, which must stay at the end."""
    parts = urlsplit(url)
    return parts._replace(path=f"{parts.path.removesuffix('/')}/{name}").geturl()


def with_query(url: str, **more: str) -> str:
    parts = urlsplit(url)
    return parts._replace(query=f"{parts.query}&{urlencode(more)}".removeprefix("&")).geturl()
