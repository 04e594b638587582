"""Renders the pages in templates/."""

import functools
import hashlib
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import quote

from fastapi import Depends, Request
from fastapi.responses import HTMLResponse, RedirectResponse
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from starlette.datastructures import FormData
from starlette.exceptions import HTTPException

from app.accounts.learners import Account, new_token
from app.web import filters
from app.web.assets import BUILT, chunks_of
from grader.locations import shipped

TEMPLATES = shipped("app", "templates")
STAMP = "form_stamp"

_FORM = re.compile(r'<form\b[^>]* method="post"[^>]*>')


@dataclass(frozen=True)
class Refused:
    """A form that comes back on its page, with the reason."""

    error: HTTPException
    typed: FormData


def page(request: Request, template: str, *, status_code: int = 200, **context: object) -> HTMLResponse:
    account = getattr(request.state, "account", None)
    context |= {"request": request, "owner": owner_of(request, account), "account": account}
    # The Back button must not bring back an old draft, or the last learner's.
    headers = {"cache-control": "no-store"}
    if refused := getattr(request.state, "refused", None):
        context |= {"refusal": refused.error.detail, "typed": refused.typed}
        status_code = refused.error.status_code
        headers |= refused.error.headers or {}
    html = _ENVIRONMENT.get_template(template).render(context)
    # See app.web.sent_twice. All other text is escaped by now, so only a template's own tags can match.
    html = _FORM.sub(rf'\g<0><input type="hidden" name="{STAMP}" value="{new_token()}">', html)
    return HTMLResponse(html, status_code, headers)


def refused_on(path: str) -> Any:
    """A dependency for the route that takes a form. If the route refuses it, the page at `path` is shown again.

    `path` can name the route's own parameters, as in `/classes/{class_id}/people`.
    """

    async def remember(request: Request) -> None:
        request.state.form_path = path.format_map(request.path_params)

    return Depends(remember)


def redirect(path: str) -> RedirectResponse:
    return RedirectResponse(path, 303)


def attachment_headers(file_name: str) -> dict[str, str]:
    return {
        "content-disposition": f"attachment; filename*=UTF-8''{quote(file_name, safe='')}",
        "cache-control": "no-store",
    }


def asset(name: str) -> str:
    """A URL that changes with the file, so that browsers can keep it for good."""
    path = BUILT / name
    return f"/static/{name}?v={_digest(path, path.stat().st_mtime_ns)}"


@functools.lru_cache(maxsize=64)
def _digest(path: Path, _modified: int) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()[:12]


def owner_of(request: Request, account: Account | None) -> str:
    """An id by which the page's script notices that the learner has changed. It gives away nothing of the cookie."""
    # An account's token changes at each sign-in, and its unsaved changes must outlast that.
    who = f"{account.id} {account.email}" if account else request.state.token
    return hashlib.sha256(f"owner {who}".encode()).hexdigest()[:16]


_ENVIRONMENT = Environment(
    loader=FileSystemLoader(TEMPLATES),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_ENVIRONMENT.globals |= {"asset": asset, "chunks_of": chunks_of, "refusal": None, "typed": {}}
_ENVIRONMENT.filters |= {
    "counted": filters.counted,
    "number": filters.number,
    "points": filters.points,
    "with_code": filters.with_code,
    "python": filters.python,
}
