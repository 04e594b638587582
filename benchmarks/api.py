"""What the editor, a notebook and `submit` ask of the site, with a small file and a large one."""

import json
import re
import subprocess
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import httpx

from benchmarks.timing import BPR, Row, idle_site, medians, scratch, submit, varied
from tests.nodes import PAPERKATA, environment

SIZES = (200, 2000)
"""In lines."""
EXERCISE = "/api/exercises/bpr"


def measure() -> Iterator[Row]:
    with idle_site(daily_mib=1000) as site, site.client() as client, scratch() as folder:
        token = _sign_up(client)
        requests: dict[str, Callable[[list[str]], object]] = {
            "The editor's marks": lambda cells: _post(client, "/api/marks", code=varied("\n".join(cells))),
            "Saving a draft": _draft_saver(client),
            "Opening a notebook": lambda cells: _post(client, f"{EXERCISE}/notebook-code", notebook=_notebook(cells)),
            "Finding a notebook's solution": lambda cells: _post(client, f"{EXERCISE}/solution", cells=cells),
            "Run my code, with its steps": lambda cells: submit(client, "\n".join(cells), solved=False, mode="script"),
            "Run tests": lambda cells: submit(client, "\n".join(cells)),
            "`submit`, a notebook": partial(_submit_command, site.url, token, folder / "bpr.ipynb"),
        }
        for what, request in requests.items():
            small, large = medians(*(partial(request, _cells(lines)) for lines in SIZES), rounds=9, pause=0.1)
            yield Row(f"{what}, {SIZES[1]:,} lines", large, "s", f"{SIZES[0]} lines", small)


def _cells(lines: int) -> list[str]:
    """A right solution, and cells of five lines that it does not need."""
    count = (lines - BPR.reference.count("\n")) // 5
    others = "def scaled_{0}(x):\n    y = x * {0}\n    return y.sum()\n\ntotal_{0} = scaled_{0}(torch.ones(3))"
    return [BPR.reference, *map(others.format, range(count))]


def _notebook(cells: list[str]) -> str:
    return json.dumps({"nbformat": 4, "cells": [{"cell_type": "code", "source": each} for each in cells]})


def _sign_up(client: httpx.Client) -> str:
    """Gives a personal token."""
    client.post("/sign-up", data={"name": "Learner", "email": "learner@example.org", "password": "a long passphrase"})
    (token,) = set(re.findall(r"paperkata_[\w-]{20,}", client.post("/account/tokens").raise_for_status().text))
    return str(token)


def _post(client: httpx.Client, url: str, **fields: object) -> None:
    client.post(url, json=fields).raise_for_status()


def _draft_saver(client: httpx.Client) -> Callable[[list[str]], None]:
    revision = 0

    def save(cells: list[str]) -> None:
        nonlocal revision
        answer = client.put(f"{EXERCISE}/draft", json={"code": varied("\n".join(cells)), "revision": revision})
        revision = answer.raise_for_status().json()["revision"]

    return save


def _submit_command(url: str, token: str, file: Path, cells: list[str]) -> None:
    file.write_text(_notebook(cells))
    command = (PAPERKATA, "submit", "bpr", file, "--server", url)
    subprocess.run(command, env=environment({"PAPERKATA_TOKEN": token}), stdout=subprocess.DEVNULL, check=True)
