"""What learners really type gets the right verdict, or a message that names the cause and the line."""

import pytest

from grader.job import Mode
from grader.report import Outcome

OWN_GENERATOR = """
generator = torch.Generator()
assert generator.seed() == generator.initial_seed() != generator.seed()
assert torch.rand(2, generator=generator).max() < 1 and isinstance(torch.default_generator, torch.Generator)
"""
DATACLASS = """from __future__ import annotations
from dataclasses import dataclass
from typing import ClassVar

@dataclass
class Batch:
    size: ClassVar[int] = 3
    users: Tensor | None = None
"""
MASK = "    return ~interactions[user_ids]"

HARMLESS = {
    "tabs": lambda code: code.replace("    ", "\t"),
    "CRLF": lambda code: code.replace("\n", "\r\n"),
    "CR": lambda code: code.replace("\n", "\r"),
    "byte-order mark": lambda code: "\ufeff" + code,
    "other scripts": lambda code: "# 损失 🙂 خسارة\u2028\n" + code.replace("loss =", "потеря = loss ="),
    "coding line": lambda code: "# -*- coding: latin-1 -*-\n# é\n" + code,
    "dataclass": lambda code: DATACLASS + code,
    "main block": lambda code: code + "\nif __name__ == '__main__':\n    raise SystemExit(input())\n",
    "heavy printing": lambda code: code.replace(MASK, "    print('x' * 1_000_000, user_ids)\n" + MASK),
    "seed": lambda code: code + "\ntorch.manual_seed(0)\n",
    "fresh seed": lambda code: code + "\nassert torch.seed() == torch.initial_seed() != torch.seed()\n",
    "own generator": lambda code: code + OWN_GENERATOR,
    "parts of torch": lambda code: code + "\nfrom torch.nn.attention import bias\nbias.causal_lower_right(1, 2)\n",
    "own path": lambda code: code + "\nimport pathlib, sys\nsys.path.append(str(pathlib.Path(__file__).resolve()))\n",
    "call stack": lambda code: code + "\nimport inspect\nassert inspect.stack()[0].function == '<module>'\n",
    "default float64": lambda code: code + "\ntorch.set_default_dtype(torch.float64)\n",
    "default float16": lambda code: code + "\ntorch.set_default_dtype(torch.float16)\n",
    "gradients off": lambda code: code + "\ntorch.set_grad_enabled(False)\n",
    "compile": lambda code: code.replace("def bpr_mf_loss", "@torch.compile\ndef bpr_mf_loss"),
    "cond": lambda code: code + "\nassert torch.cond(False, torch.sin, torch.cos, [torch.zeros(())]) == 1\n",
    "resize": lambda code: code + "\ntorch.ones(2).resize(2, 1)\n",
    "threads": lambda code: code + "\ntorch.set_num_threads(8)\n",
    "device test": lambda code: code + "\ndevice = torch.device('cuda' if torch.cuda.is_available() else 'cpu')\n",
    "numpy": lambda code: code + "\nimport numpy as np\nnp.unique(np.random.rand(3)), np.median([1, 2])\n",
}


@pytest.mark.parametrize("change", HARMLESS.values(), ids=HARMLESS)
def test_these_change_nothing(grade, bpr, change):
    report = grade(change(bpr.reference))
    assert report.solved, report.error or report.problems


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("def broken(:", "SyntaxError"),
        ("name = “bpr”", "curly quote"),
        ("x\u00a0= 1", "no-break space"),
        ("x = 2 − 1", "typographic dash"),
        ("```python", "Markdown fence"),
        ("%matplotlib inline", "notebook magic"),
        ("!pip install torch", "notebook magic"),
        ("x = 1\0", "NUL byte"),
        ("import pandas; pandas.DataFrame()", "You can import `torch`"),
        ("torch.ones(1).cuda()", "no GPU"),
        ("torch.ones(1, device='cuda')", "no GPU"),
        ("input()", "`input()`"),
        ("breakpoint()", "breakpoint()"),
        ("exit()", "`exit()`"),
        ("torch.ones(1) ^ 2", "A power is `**`"),
        ("F.relu(torch.ones(1))", "import torch.nn.functional as F"),
        ("import numpy; numpy.mean(torch.ones(1))", "Use torch's own"),
        ("torch.norm(torch.ones(1), axis=0)", "takes `dim`"),
    ],
)
def test_a_module_that_does_not_load_is_told_the_cause_and_the_line(grade, line, cause):
    report = grade(f"import torch\n\n{line}\n")
    assert cause in report.error.message
    assert report.error.line == 3
    assert {check.outcome for check in report.checks} == {Outcome.SKIPPED}


@pytest.mark.parametrize(
    ("statement", "cause"),
    [("interactions.cuda()", "no GPU"), ("input()", "`input()`"), ("breakpoint()", "print()"), ("exit()", "`exit()`")],
)
def test_inside_a_function_the_cause_and_the_line_are_told_once(grade, bpr, statement, cause):
    code = bpr.reference.replace(MASK, f"    {statement}\n{MASK}")
    (problem,) = grade(code).problems
    assert cause in problem.message
    assert code.split("\n")[problem.line - 1].strip() == statement
    assert [frame.function for frame in problem.frames] == ["eligible_negatives"]


def test_a_notebook_is_named(grade):
    assert "notebook" in grade('{"cells": [{"execution_count": null}], "nbformat": 4}').error.message


@pytest.mark.parametrize("code", ["", " \n\t\n", "\ufeff"])
def test_an_empty_file_is_named(grade, code):
    assert "empty" in grade(code).error.message


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("def _check_mask", "def _unused", "`_check_mask`, and it has been deleted"),
        ("def eligible_negatives", "def elegible_negative", "Is `elegible_negative` a misspelling"),
        ("return ~interactions", "~interactions", "Is a `return` missing?"),
        (MASK, "    raise NotImplementedError", "is not written yet"),
    ],
)
def test_a_broken_function_fails_only_its_own_checks(grade, bpr, old, new, cause):
    report = grade(bpr.reference.replace(old, new))
    (problem,) = report.problems
    assert cause in problem.message
    assert problem.line
    assert {check.outcome for check in report.checks if check.function == "bpr_mf_loss"} == {Outcome.PASSED}


def test_the_starter_reads_as_not_written_yet(grade, bpr):
    report = grade(bpr.starter)
    assert [problem.unwritten for problem in report.problems] == [True, True]
    assert not any(check.frames for check in report.checks)
    assert not report.solved


def test_run_my_code_executes_the_main_block_and_no_check(grade):
    report = grade("if __name__ == '__main__':\n    print('é')\n    1 / 0\n", mode=Mode.SCRIPT)
    assert (report.output, report.error.line, report.checks) == ("é\n", 3, [])
