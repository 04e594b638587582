"""Makes and removes teachers, and resets passwords."""

from pathlib import Path

import typer

from app.accounts import accounts, password_resets, teachers
from app.accounts.fields import parse_email, parse_name, quote
from app.classes import classes, memberships
from app.cli.admin.site import find_teacher, site_url, stored
from app.errors import SetupError
from app.settings import load_settings
from app.storage.tables import Role

LASTS = f"It works once, within {password_resets.DAYS} days."


def add_teacher(email: str, name: str | None, data_dir: Path | None) -> None:
    settings = load_settings(data_dir=data_dir)
    email, name = parse_email(email), name and parse_name(name)
    with stored(settings, writing=True, may_create=True) as connection:
        path = password_resets.issue(connection, accounts.add_teacher(connection, email, name).id)
    typer.echo(f"Give this link to {email}, who sets a password there. {LASTS}", err=True)
    typer.echo(site_url(settings) + path)


def list_teachers(data_dir: Path | None) -> None:
    with stored(load_settings(data_dir=data_dir)) as connection:
        everyone = teachers.everyone(connection)
        for teacher in everyone:
            typer.echo(f"{teacher.name} <{teacher.email}>")
            sizes = memberships.counts(connection, teacher.id)
            for class_ in classes.staffed_by(connection, teacher.id):
                assisting = "" if class_.role_of(teacher.id) is Role.TEACHER else ", as an assistant"
                typer.echo(f"    {class_.name} (learners: {sizes.get(class_.id, 0):,}){assisting}")
    if not everyone:
        typer.echo("There are no teachers yet. Make one with: paperkata teacher add EMAIL", err=True)


def remove_teacher(email: str, to: str | None, data_dir: Path | None) -> None:
    with stored(load_settings(data_dir=data_dir), writing=True) as connection:
        teacher = find_teacher(connection, email, advice="See: paperkata teacher list")
        successor = find_teacher(connection, to) if to else None
        taught = classes.staffed_by(connection, teacher.id)
        teachers.remove(connection, teacher, successor)
    typer.echo(f"{teacher.email} is no longer a teacher.")
    if successor and taught:
        typer.echo(f"{successor.email} has taken their place in {', '.join(quote(each.name) for each in taught)}.")


def reset_account(email: str, data_dir: Path | None) -> None:
    settings, email = load_settings(data_dir=data_dir), parse_email(email)
    with stored(settings, writing=True) as connection:
        found = accounts.with_email(connection, email)
        if not found:
            raise SetupError(f"No account has the email {email}.")
        if len(found) > 1:
            typer.echo(f"{len(found)} accounts have this email. Hand out only the right one's link.", err=True)
        url = site_url(settings)
        for each in found:
            attended = ", ".join(class_.name for class_ in classes.attended_by(connection, each.id)) or "no class"
            typer.echo(f"For {each.name}, {'a teacher' if each.teacher else f'in {attended}'}. {LASTS}", err=True)
            typer.echo(url + password_resets.issue(connection, each.id))
