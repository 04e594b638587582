"""`paperkata class`."""

from pathlib import Path
from typing import Annotated

import typer

from app.classes.formats import Format
from app.cli.arguments import DataDir

class_ = typer.Typer(help="Import a class's roster, and export its links and grades.", no_args_is_help=True)

ClassName = Annotated[str, typer.Argument(help="The class's name.")]
WhoseClass = Annotated[str | None, typer.Option(help="The teacher's email, where two classes have this name.")]
Section = Annotated[str | None, typer.Option(help="Only the learners of this section.")]
Column = Annotated[
    str | None,
    typer.Option(
        help="A heading, a number from 1, or none.", rich_help_panel="Columns, where the ones found are wrong"
    ),
]


@class_.command("import")
def import_roster(
    name: ClassName,
    roster: Annotated[Path, typer.Argument(help="A gradebook's or a spreadsheet's CSV or .xlsx, or a list of emails.")],
    teacher: Annotated[str, typer.Option(help="The teacher's email.")],
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Show what would change, and change nothing.")] = False,
    assign: Annotated[
        list[str] | None,
        typer.Option(metavar="SLUG", help="An exercise to assign; repeat it for more. A new class has all by default."),
    ] = None,
    assign_track: Annotated[list[str] | None, typer.Option(metavar="TRACK", help="A whole track to assign.")] = None,
    encoding: Annotated[str, typer.Option(help="The file's encoding, if it is not Unicode: windows-1252, say.")] = "",
    email_domain: Annotated[
        str, typer.Option(help="The domain, such as example.edu, that turns logins into emails.")
    ] = "",
    email_column: Column = None,
    name_column: Column = None,
    first_name_column: Column = None,
    last_name_column: Column = None,
    section_column: Column = None,
    student_id_column: Column = None,
    canvas_id_column: Column = None,
    login_column: Column = None,
    data_dir: DataDir = None,
) -> None:
    """Add a roster's learners to a class, which is created if need be."""
    from app.classes.roster import Choices, Field
    from app.cli.admin import classes

    given = {
        Field.EMAIL: email_column,
        Field.NAME: name_column,
        Field.FIRST_NAME: first_name_column,
        Field.LAST_NAME: last_name_column,
        Field.SECTION: section_column,
        Field.STUDENT_ID: student_id_column,
        Field.CANVAS_ID: canvas_id_column,
        Field.LOGIN: login_column,
    }
    columns = {field: column for field, column in given.items() if column}
    choices = Choices(encoding=encoding, columns=columns, domain=email_domain)
    entries = classes.read_roster(roster, choices)
    classes.import_roster(name, entries, teacher, data_dir, assign or [], assign_track or [], dry_run=dry_run)


@class_.command("links")
def export_links(
    name: ClassName, teacher: WhoseClass = None, section: Section = None, data_dir: DataDir = None
) -> None:
    """Print as CSV the one-time link of each roster row that is not claimed yet."""
    from app.cli.admin import classes

    classes.export_links(name, teacher, section, data_dir)


@class_.command("export")
def export_grades(
    name: ClassName,
    teacher: WhoseClass = None,
    section: Section = None,
    format_: Annotated[
        Format, typer.Option("--format", help="The layout: plain, or that of an LMS's gradebook.")
    ] = Format.PLAIN,
    data_dir: DataDir = None,
) -> None:
    """Print a class's grades as CSV."""
    from app.cli.admin import classes

    classes.export_grades(name, teacher, section, format_, data_dir)
