"""The `paperkata` command. Each command imports what it needs only when it runs, so all start at once."""

import io
import sys

import typer

from app.cli.accounts import account, teacher
from app.cli.author import new, verify
from app.cli.backup import backup, restore
from app.cli.check import check
from app.cli.classes import class_
from app.cli.cluster import move, worker
from app.cli.lti import lti
from app.cli.serve import serve
from app.cli.starter import starter
from app.cli.submit import submit
from app.errors import RefusedError, SetupError, StorageError

CANNOT_WORK = 2

cli = typer.Typer(
    help="Learn machine-learning papers by writing their key functions in real PyTorch.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    # Rich's help shows a flag as `--json <bool>`, as if it took a value.
    rich_markup_mode=None,
    context_settings={"max_content_width": 120},
)
for command in (serve, starter, check, submit, verify, new, worker, move, backup, restore):
    cli.command()(command)
for name, group in {"teacher": teacher, "account": account, "class": class_, "lti": lti}.items():
    cli.add_typer(group, name=name)


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Commands print ✓ and learners' own text, which the terminal's encoding may lack.
        sys.stdout.reconfigure(errors="replace")
    try:
        cli()
    except (SetupError, RefusedError, StorageError) as error:
        typer.echo(f"{typer.style('Error:', fg='red', bold=True)} {error}", err=True)
        sys.exit(CANNOT_WORK)
