"""Grades a BPR solution in a fresh process, under pytest and under otter-grader."""

import json
import os
import subprocess
import sys
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from benchmarks.timing import BPR, CORES, scratch, seconds, varied
from grader.judge.pool import ONE_THREAD

_ENVIRONMENT = (
    os.environ
    | ONE_THREAD
    | {
        "PYTHONPATH": str(Path(__file__).parents[1]),
        # The plugins that our own tests use would only slow it down.
        "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1",
    }
)
_PYTEST_SUITE = """
import pytest
import solution
from benchmarks.unsandboxed import SUITE, passes, trains

@pytest.mark.parametrize("check", SUITE.checks, ids=lambda check: check.id)
def test_check(check):
    assert passes(check, solution)

def test_experiment():
    assert trains(solution)
"""
_OTTER_SUITE = """
from otter.test_files import test_case

OK_FORMAT = False
name = "bpr"

@test_case(points=1)
def test_all(env):
    from types import SimpleNamespace
    from benchmarks.unsandboxed import solves
    assert solves(SimpleNamespace(**env))
"""


def under_pytest(code: str) -> None:
    with scratch() as folder:
        (folder / "test_bpr.py").write_text(_PYTEST_SUITE)
        _run(folder, code, "pytest", "-q", "-p", "no:cacheprovider")


def pytest_runs_a_second() -> float:
    """With one process for each core."""
    with ThreadPoolExecutor(CORES) as threads:
        return 4 * CORES / seconds(lambda: list(threads.map(under_pytest, [BPR.reference] * 4 * CORES)))


def under_otter(code: str) -> None:
    with scratch() as folder:
        with zipfile.ZipFile(folder / "autograder.zip", "w") as autograder:
            autograder.writestr("otter_config.json", "{}")
            autograder.writestr("tests/bpr.py", _OTTER_SUITE)
        _run(folder, code, "otter", "run", "--no-logo", "solution.py")
        results = json.loads((folder / "results.json").read_text())
        if sum(each.get("score", 0) for each in results["tests"]) != 1:
            raise RuntimeError(f"otter-grader did not accept a right solution: {results}")


def _run(folder: Path, code: str, module: str, *arguments: str) -> None:
    (folder / "solution.py").write_text(varied(code))
    command = [sys.executable, "-m", module, *arguments]
    done = subprocess.run(command, cwd=folder, env=_ENVIRONMENT, capture_output=True, text=True, check=False)
    if done.returncode:
        raise RuntimeError(f"{module} failed:\n{done.stdout}{done.stderr}")
