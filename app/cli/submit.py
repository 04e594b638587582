"""`paperkata submit`."""

import os
from pathlib import Path
from typing import Annotated

import typer

from app.cli.arguments import Slug
from app.errors import SetupError


def submit(
    slug: Slug,
    file: Annotated[Path, typer.Argument(help="A Python file or a notebook.")],
    server: Annotated[str, typer.Option(help="The site's address, such as https://kata.example.org.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print the report as JSON.")] = False,
) -> None:
    """Run the tests on a site, as your account. Exits with 0 if solved, 1 if not, and 2 if not graded.

    Takes a personal token from PAPERKATA_TOKEN, or asks for one.
    """
    from app.cli import solutions
    from app.cli.output import Terminal, printing
    from app.cli.remote import RemoteSite, parse_server

    url, solution = parse_server(server), solutions.read(file)
    with RemoteSite(url, _token(url)) as site:
        run = site.run_tests(slug, solution)
    console = Terminal(soft_wrap=True, highlight=False)
    with printing():
        raise typer.Exit(solutions.print_report(console, file, run, as_json=as_json))


def _token(url: str) -> str:
    token = os.environ.get("PAPERKATA_TOKEN", "").strip()
    try:
        token = token or typer.prompt(f"A token from {url}/account", hide_input=True, err=True).strip()
    except typer.Abort as error:
        raise SetupError(f"A token is needed. Make one at {url}/account, and set PAPERKATA_TOKEN to it.") from error
    if not (token.isascii() and token.isprintable() and token):
        raise SetupError(f"That is not a token. Make one at {url}/account.")
    return token
