"""Registers and removes platforms, and rotates the site's key."""

from pathlib import Path

import typer

from app.cli.admin.site import site_url, stored
from app.errors import SetupError
from app.lti import keys, platforms, registration
from app.lti.platforms import Platform, Registration
from app.settings import load_settings

URLS = ("auth_url", "token_url", "jwks_url")


def invite(data_dir: Path | None) -> None:
    settings = load_settings(data_dir=data_dir)
    with stored(settings, writing=True, may_create=True) as connection:
        path = registration.invite(connection)
    typer.echo(f"Give this to the LMS's administrator. It works once, within {registration.DAYS} days.", err=True)
    typer.echo(site_url(settings) + path)


def add(
    issuer: str,
    client_id: str,
    deployment_ids: list[str],
    given: dict[str, str | None],
    origins: list[str],
    data_dir: Path | None,
) -> None:
    """`given` has the flags for the URLs and the token audience, with None for each that was left out."""
    settings = load_settings(data_dir=data_dir)
    with stored(settings, writing=True, may_create=True) as connection:
        had = next(iter(platforms.where(connection, issuer=issuer, client_id=client_id)), None)
        values = _kept(had) | {name: value for name, value in given.items() if value is not None}
        missing = [name for name in URLS if name not in values] + ([] if had or deployment_ids else ["deployment_id"])
        if missing:
            flags = ", ".join(f"--{name.replace('_', '-')}" for name in missing)
            raise SetupError(f"This issuer and client id are new to the site, so it also needs {flags}.")
        values.setdefault("token_audience", values["token_url"])
        new = Registration(issuer, client_id, deployment_ids=deployment_ids, origins=origins, **values)
        _show(platforms.register(connection, new))
    url = site_url(settings)
    typer.echo(f"The platform needs these URLs of the site:\n    login: {url}/lti/login")
    typer.echo(f"    launch, redirect and Deep Linking: {url}/lti/launch\n    keys: {url}/lti/jwks")


def list_platforms(data_dir: Path | None) -> None:
    with stored(load_settings(data_dir=data_dir)) as connection:
        registered = platforms.where(connection)
    for platform in registered:
        _show(platform)
    if not registered:
        typer.echo("No platform is registered. Start with: paperkata lti invite", err=True)


def remove(which: str | None, issuer: str | None, client_id: str | None, data_dir: Path | None) -> None:
    if not (which or issuer or client_id):
        raise SetupError("Name the platform by its issuer, its client id or its number. See: paperkata lti list")
    with stored(load_settings(data_dir=data_dir), writing=True) as connection:
        found = [
            each
            for each in platforms.where(connection)
            if which in (None, each.issuer, each.client_id, str(each.id))
            and issuer in (None, each.issuer)
            and client_id in (None, each.client_id)
        ]
        if len(found) != 1:
            cause = f"{len(found)} platforms fit. Give --issuer and --client-id." if found else "No platform fits."
            raise SetupError(f"{cause} See: paperkata lti list")
        platforms.remove(connection, found[0])
    typer.echo(f"Removed {found[0].issuer}, with the client id {found[0].client_id}. Its classes and accounts stay.")


def rotate_key(data_dir: Path | None) -> None:
    with stored(load_settings(data_dir=data_dir), writing=True) as connection:
        key_id = keys.rotate(connection)
    typer.echo(f"The site now signs with the key {key_id}. Platforms find it at /lti/jwks.")


def _kept(had: Platform | None) -> dict[str, str]:
    """The values that stay unless a flag gives new ones. An audience that equals the token URL changes with it."""
    if had is None:
        return {}
    names = URLS if had.token_audience == had.token_url else (*URLS, "token_audience")
    return {name: getattr(had, name) for name in names}


def _show(platform: Platform) -> None:
    details = {
        "client id": platform.client_id,
        "deployments": ", ".join(platform.deployment_ids) or "that of the first launch",
        "auth URL": platform.auth_url,
        "token URL": platform.token_url,
        "token audience": platform.token_audience,
        "keys": platform.jwks_url,
        "may frame": ", ".join(platform.framers),
    }
    typer.echo(f"{platform.id}. {platform.issuer}")
    for label, value in details.items():
        typer.echo(f"    {label}: {value}")
