"""`paperkata backup` and `paperkata restore`."""

from pathlib import Path
from typing import Annotated

import typer

from app.cli.arguments import DataDir


def backup(file: Annotated[Path, typer.Argument(help="The copy to write.")], data_dir: DataDir = None) -> None:
    """Copy the SQLite database. The site can go on running."""
    from app.settings import load_settings
    from app.storage.backup import back_up

    back_up(load_settings(data_dir=data_dir), file)
    typer.echo(f"Wrote {file}.")


def restore(file: Annotated[Path, typer.Argument(help="The backup to restore.")], data_dir: DataDir = None) -> None:
    """Replace a stopped site's database with a backup, and keep the old one."""
    from app.settings import load_settings
    from app.storage.restore import restore

    settings = load_settings(data_dir=data_dir)
    kept = restore(settings, file)
    typer.echo(f"Restored {file} into {settings.data_dir}.")
    if kept:
        typer.echo(f"What it replaced is in {kept}.")
