"""`paperkata teacher` and `paperkata account`."""

from typing import Annotated

import typer

from app.cli.arguments import DataDir

teacher = typer.Typer(help="Make, list and remove teachers.", no_args_is_help=True)
account = typer.Typer(help="Help someone who cannot sign in.", no_args_is_help=True)

Email = Annotated[str, typer.Argument(help="The email that they sign in with.")]


@teacher.command("add")
def add_teacher(
    email: Email,
    name: Annotated[str | None, typer.Option(help="The name that their learners see.")] = None,
    data_dir: DataDir = None,
) -> None:
    """Make a teacher, and print the one-time link that sets their password."""
    from app.cli.admin import accounts

    accounts.add_teacher(email, name, data_dir)


@teacher.command("list")
def list_teachers(data_dir: DataDir = None) -> None:
    """Print each teacher, with their classes."""
    from app.cli.admin import accounts

    accounts.list_teachers(data_dir)


@teacher.command("remove")
def remove_teacher(
    email: Email,
    to: Annotated[str | None, typer.Option(help="The email of the teacher who takes over their classes.")] = None,
    data_dir: DataDir = None,
) -> None:
    """Turn a teacher's account into a learner's. Their classes go to another teacher."""
    from app.cli.admin import accounts

    accounts.remove_teacher(email, to, data_dir)


@account.command("reset")
def reset_account(email: Email, data_dir: DataDir = None) -> None:
    """Print a one-time link that sets an account's password."""
    from app.cli.admin import accounts

    accounts.reset_account(email, data_dir)
