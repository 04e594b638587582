import unicodedata

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from app.runs.report_text import describe
from grader.report import CheckResult, Evidence, Mistake, Problem, Report, Shown


def failing(text):
    shown = Shown(name="result", rows=[[text]], marked=[(0, 0)])
    problem = Problem(
        title="The losses are summed",
        message=text,
        line=7,
        mistake=Mistake(id="sum", title="The losses are summed", explanation="Divide by B."),
        evidence=Evidence(call="loss(x)", inputs=[], actual=shown),
        counterexample="assert loss(x) == 1",
    )
    return describe("mine.py", Report(problems=[problem], output=text)).plain


def test_a_failure_shows_the_cause_the_line_and_the_case():
    shown = failing("[bold]returned 2[/wrong]")
    for part in ("[bold]returned 2[/wrong]", "line 7", "assert loss(x) == 1"):
        assert part in shown
    assert "✗ Likely mistake: The losses are summed\n    Divide by B." in shown
    assert "your result" in shown


@pytest.mark.parametrize(("counted", "told"), [(["values"], True), (["training"], False)])
def test_a_failed_experiment_is_told_once(counted, told):
    checks = [CheckResult(id="training", tier="experiment", label="It learns.", outcome="failed")]
    report = Report(checks=checks, problems=[Problem(title="Wrong", message="", checks=counted)])
    assert ("One more check, the experiment" in describe("mine.py", report).plain) == told


@pytest.mark.parametrize("case", ["x = 1\n" * 80, "x = 1; " * 5000], ids=["many lines", "one long line"])
def test_a_case_too_long_to_read_is_left_to_the_json(case):
    problem = Problem(title="Wrong", message="", counterexample=case)
    shown = describe("mine.py", Report(problems=[problem])).plain
    assert "--json" in shown
    assert "x = 1" not in shown


@given(st.text())
@example("\x1b[2J\x9b1A\r✓ solved")
def test_a_learners_text_cannot_drive_the_terminal(text):
    assert {each for each in failing(text) if unicodedata.category(each) == "Cc"} <= {"\n", "\t"}


def test_a_terminal_with_only_ascii_gets_the_verdict(paperkata, bpr, tmp_path):
    solution = tmp_path / "solution.py"
    solution.write_text(bpr.reference)
    checked = paperkata("check", "bpr", solution, env={"PYTHONIOENCODING": "ascii"})
    assert (checked.returncode, ": solved" in checked.stdout) == (0, True)
