"""Working in a notebook: the one to download, and what its last cell asks for."""

import asyncio
import json
import re

from fastapi import APIRouter, Response
from pydantic import BaseModel, Field

from app.figures import with_figures
from app.notebooks import SENDING_CELL, solution_in
from app.runs.routes.code import Code
from app.web.dependencies import CurrentAccount, CurrentExercise, Site, SiteUrl, takes_tokens
from app.web.templating import TEMPLATES, attachment_headers

download = APIRouter()
router = APIRouter()

HOW_TO_SEND = """\
## Run the tests

Run your cells, and then the one below. It sends the latest version of each function, with the imports, helpers and
constants that it uses, and shows the report. The run counts like one from [the exercise's page]({page}).

It asks for a personal token, which you make on [your account page]({url}/account). The token is not saved in this file.
"""
KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}


class Cells(BaseModel):
    cells: list[Code] = Field(description="A notebook's code cells, in the order in which they ran.")


class Solution(BaseModel):
    code: str


@download.get("/exercises/{slug}/notebook.ipynb")
async def download_notebook(exercise: CurrentExercise, url: SiteUrl) -> Response:
    statement = f"# {exercise.title}\n\n{exercise.paper}\n\n{exercise.statement}\n\n[Rules for every exercise](/rules)"
    statement = re.sub(r"\]\((?=/)", lambda _: f"]({url}", statement)
    sender = (TEMPLATES / "sending_cell.py").read_text("utf-8")
    cells = [
        _cell("statement", "markdown", with_figures(statement, exercise.folder, on_white=True)),
        # The starter's example fails until the functions are written, and Run All should still reach the last cell.
        _cell("solution", "code", exercise.starter, tags=["raises-exception"]),
        _cell("how-to-send", "markdown", HOW_TO_SEND.format(url=url, page=f"{url}/exercises/{exercise.slug}")),
        _cell("send", "code", f"{SENDING_CELL}\n{sender}\n\nsend_to_paperkata({url!r}, {exercise.slug!r})"),
    ]
    notebook = {"cells": cells, "metadata": {"kernelspec": KERNEL}, "nbformat": 4, "nbformat_minor": 5}
    headers = attachment_headers(f"{exercise.slug}.ipynb")
    return Response(json.dumps(notebook, indent=1), headers=headers, media_type="application/x-ipynb+json")


@router.post("/exercises/{slug}/solution")
@takes_tokens
async def find_solution(sent: Cells, site: Site, exercise: CurrentExercise, _: CurrentAccount) -> Solution:
    """Picks the solution out of a notebook. Nothing is executed or stored."""
    names = [each.name for each in exercise.functions]
    return Solution(code=await asyncio.to_thread(solution_in, sent.cells, names, site.settings.code_kib))


def _cell(name: str, kind: str, source: str, **metadata: object) -> dict[str, object]:
    never_run: dict[str, object] = {"execution_count": None, "outputs": []} if kind == "code" else {}
    return {"id": name, "cell_type": kind, "metadata": metadata, "source": source} | never_run
