"""`paperkata lti`."""

from typing import Annotated

import typer

from app.cli.arguments import DataDir

lti = typer.Typer(help="Connect Canvas, Moodle, Open edX or another LTI 1.3 platform.", no_args_is_help=True)

Url = Annotated[str | None, typer.Option(help="As the platform gives it. Needed the first time.")]


@lti.command()
def invite(data_dir: DataDir = None) -> None:
    """Print a one-time URL, with which a platform registers itself."""
    from app.cli.admin import lti

    lti.invite(data_dir)


@lti.command()
def add(
    issuer: Annotated[str, typer.Option(help="The platform's id, exactly as it writes it.")],
    client_id: Annotated[str, typer.Option(help="The id that the platform has given this site.")],
    deployment_id: Annotated[list[str] | None, typer.Option(help="May be repeated. Needed the first time.")] = None,
    auth_url: Url = None,
    token_url: Url = None,
    jwks_url: Url = None,
    token_audience: Annotated[str | None, typer.Option(help="For Brightspace.", show_default="the token URL")] = None,
    frame_origin: Annotated[
        list[str] | None, typer.Option(help="Another host on which the platform shows its pages. May be repeated.")
    ] = None,
    data_dir: DataDir = None,
) -> None:
    """Register a platform. For one that is registered, change its URLs or add deployments."""
    from app.cli.admin import lti

    given = {"auth_url": auth_url, "token_url": token_url, "jwks_url": jwks_url, "token_audience": token_audience}
    lti.add(issuer, client_id, deployment_id or [], given, frame_origin or [], data_dir)


@lti.command("list")
def list_platforms(data_dir: DataDir = None) -> None:
    """Print each platform, with its URLs."""
    from app.cli.admin import lti

    lti.list_platforms(data_dir)


@lti.command()
def remove(
    which: Annotated[str | None, typer.Argument(help="Its issuer, its client id, or its number in the list.")] = None,
    issuer: Annotated[str | None, typer.Option(help="Only with this issuer.")] = None,
    client_id: Annotated[str | None, typer.Option(help="Only with this client id.")] = None,
    data_dir: DataDir = None,
) -> None:
    """Stop trusting a platform. Its classes and accounts stay."""
    from app.cli.admin import lti

    lti.remove(which, issuer, client_id, data_dir)


@lti.command()
def rotate_key(data_dir: DataDir = None) -> None:
    """Sign with a new key from now on. The last one stays published until the next rotation."""
    from app.cli.admin import lti

    lti.rotate_key(data_dir)
