"""Imports a class's roster, and exports its links and grades."""

import shlex
from collections.abc import Iterator
from pathlib import Path

import typer
from sqlalchemy import Connection

from app.accounts.fields import parse_email, parse_name, quote
from app.classes import assignments, change_log, classes, enrolment, gradebooks, grades, memberships, sheets
from app.classes.classes import Class
from app.classes.enrolment import Changes
from app.classes.formats import Format
from app.classes.memberships import Group
from app.classes.roster import MOST_BYTES, Choices, OpenQuestionError, Roster, examine
from app.cli.admin.site import find_teacher, site_url, stored
from app.errors import SetupError
from app.settings import Settings, load_settings
from grader.catalog import Catalog, load_catalog


def read_roster(file: Path, choices: Choices) -> Roster:
    """Prints which column it takes for what, even if it then refuses the file."""
    try:
        with file.open("rb") as opened:
            reading = examine(opened.read(MOST_BYTES + 1), choices)
    except OSError as error:
        raise SetupError(f"Cannot read {file}: {error.strerror}.") from error
    if isinstance(reading.problem, OpenQuestionError):
        raise SetupError(f"{reading.problem}\n{reading.problem.flags}")
    typer.echo(f"Columns: {reading.uses()}.", err=True)
    if reading.roster is None:
        raise SetupError(reading.problem)
    return reading.roster


def import_roster(
    name: str, roster: Roster, email: str, data_dir: Path | None, slugs: list[str], tracks: list[str], *, dry_run: bool
) -> None:
    settings, name = load_settings(data_dir=data_dir), parse_name(name)
    catalog = load_catalog(settings.exercises_dir)
    slugs = _to_assign(catalog, slugs, tracks)
    with stored(settings, writing=not dry_run) as connection:
        teacher = find_teacher(connection, email)
        class_id = next((each.id for each in classes.named(connection, name) if teacher in each.teachers), None)
        if class_id:
            had = {each.slug for each in assignments.of_class(connection, class_id)}
            slugs = [slug for slug in slugs if slug not in had]
        else:
            slugs = slugs or assignments.usual(catalog)
        if dry_run:
            changes = enrolment.compare(connection, class_id, roster)
        else:
            class_id = class_id or classes.create(connection, teacher.id, name)
            assignments.assign(connection, class_id, catalog, slugs, change_log.OPERATOR)
            changes = enrolment.enrol(connection, class_id, roster)
    if slugs:
        typer.echo(f"assign  {', '.join(slugs)}")
    typer.echo("\n".join(_describe(changes, roster)))
    if dry_run:
        typer.echo("This was a dry run, and changed nothing.")
    elif changes.added:
        arguments = [name, "--teacher", teacher.email, *(["--data-dir", str(data_dir)] if data_dir else [])]
        typer.echo(f"For the links to hand out, run: paperkata class links {shlex.join(arguments)}")


def export_links(name: str, teacher: str | None, section: str | None, data_dir: Path | None) -> None:
    settings = load_settings(data_dir=data_dir)
    with stored(settings) as connection:
        group = _find_group(connection, _find_class(connection, name, teacher).id, section)
        everyone = memberships.of_group(connection, group)
    typer.echo(sheets.links_sheet(everyone, site_url(settings)), nl=False)


def export_grades(name: str, teacher: str | None, section: str | None, format_: Format, data_dir: Path | None) -> None:
    settings = load_settings(data_dir=data_dir)
    with stored(settings) as connection:
        class_id = _find_class(connection, name, teacher).id
    _assign_private_exercises(settings, class_id)
    with stored(settings) as connection:
        group = _find_group(connection, class_id, section)
        book = grades.gradebook(connection, group, assignments.of_class(connection, class_id))
        everyone = memberships.of_group(connection, group)
    typer.echo(gradebooks.export(format_, everyone, book), nl=False)
    if format_ is not Format.PLAIN:
        for seat in gradebooks.left_out(everyone):
            typer.echo(
                f"Left out: {seat.name} <{seat.email}>, who is not on the roster or has no email of their own.",
                err=True,
            )


def _assign_private_exercises(settings: Settings, class_id: int) -> None:
    """Between an upgrade from version 0.1 and the site's next start, a class may still lack its private exercises."""
    with stored(settings, writing=bool(settings.exercises_dir)) as connection:
        if class_id not in assignments.awaiting_private(connection):
            return
        if settings.exercises_dir:
            assignments.follow_catalog(connection, load_catalog(settings.exercises_dir))
        else:
            typer.echo(
                "Any private exercises are left out. Start the site once, or set PAPERKATA_EXERCISES_DIR.", err=True
            )


def _to_assign(catalog: Catalog, slugs: list[str], tracks: list[str]) -> list[str]:
    for slug in slugs:
        if slug not in catalog.exercises:
            cause = catalog.broken.get(slug, "For a private one, set PAPERKATA_EXERCISES_DIR.")
            raise SetupError(f"There is no exercise {quote(slug)} to assign. {cause}")
    for track in tracks:
        if track not in catalog.tracks:
            raise SetupError(f"There is no track {quote(track)}. The tracks are: {', '.join(catalog.tracks)}.")
    in_tracks = [slug for slug in assignments.usual(catalog) if catalog.exercises[slug].track in tracks]
    return list(dict.fromkeys(slugs + in_tracks))


def _find_class(connection: Connection, name: str, teacher: str | None) -> Class:
    email = teacher and parse_email(teacher)
    found = classes.named(connection, parse_name(name))
    found = [each for each in found if not email or email in (who.email for who in each.teachers)]
    if not found:
        raise SetupError(f"There is no class {quote(name)}{f' of {email}' if email else ''}.")
    if len(found) > 1:
        emails = ", ".join(who.email for each in found for who in each.teachers)
        raise SetupError(f"Several teachers have a class {quote(name)}. Choose with --teacher: {emails}.")
    return found[0]


def _find_group(connection: Connection, class_id: int, section: str | None) -> Group:
    known = memberships.sections(connection, class_id)
    if section is not None and section not in known:
        choices = f"Its sections are: {', '.join(map(quote, known))}." if known else "Its roster gives no sections."
        raise SetupError(f"The class has no section {quote(section)}. {choices}")
    return Group(class_id, section)


def _describe(changes: Changes, roster: Roster) -> Iterator[str]:
    yield from (f"add     {entry.name or entry.email} <{entry.email}>" for entry in changes.added)
    yield from (f"rename  {seat.name} to {entry.name} <{entry.email}>" for seat, entry in changes.renamed)
    yield from (f"update  the section or ids of {seat.name} <{seat.email}>" for seat, _ in changes.updated)
    yield from (f"keep    {seat.name} <{seat.email}>, who is not in this file" for seat in changes.absent)
    yield from (
        f"note    {seat.email} joined by link, and must still open their personal link" for seat in changes.contested
    )
    yield from (f"skip    {reason}" for reason in roster.skipped)
    counts = f"{len(changes.added):,} added, {len(changes.renamed):,} renamed, {len(changes.unchanged):,} unchanged"
    yield f"{counts}, {len(changes.updated):,} updated." if changes.updated else f"{counts}."
