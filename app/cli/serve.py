"""`paperkata serve`."""

from typing import Annotated

import typer

from app.cli.arguments import DataDir


def serve(
    host: Annotated[str | None, typer.Option(help="The IP address to listen on.", show_default="127.0.0.1")] = None,
    port: Annotated[int | None, typer.Option(help="The port to listen on.", show_default="8000")] = None,
    data_dir: DataDir = None,
    reload: Annotated[bool, typer.Option("--reload", help="Pick up exercises as they are edited.")] = False,
) -> None:
    """Serve the whole site."""
    from app.launch import launch
    from app.settings import load_settings

    launch(load_settings(host=host, port=port, data_dir=data_dir, reload=reload or None))
