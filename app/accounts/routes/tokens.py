"""Making and revoking personal tokens."""

from fastapi import APIRouter, Request, Response

from app.accounts import tokens
from app.accounts.fields import parse_name
from app.accounts.routes.forms import Field
from app.web.dependencies import CurrentAccount, RowId, Site, SiteUrl
from app.web.templating import page, redirect, refused_on

router = APIRouter(prefix="/account/tokens")


@router.post("", dependencies=[refused_on("/account")])
async def make_token(request: Request, site: Site, account: CurrentAccount, url: SiteUrl, name: Field = "") -> Response:
    secret = await site.database.write(tokens.issue, account.id, parse_name(name.strip() or "Unnamed"))
    return page(request, "accounts/token.html", secret=secret, url=url)


@router.post("/{token_id}/revoke")
async def revoke_token(site: Site, account: CurrentAccount, token_id: RowId) -> Response:
    await site.database.write(tokens.revoke, account.id, token_id)
    return redirect("/account?done=revoked")
