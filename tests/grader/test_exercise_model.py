"""Trees, classes, random results and rules, through the real judge. exercises/kit has one of each."""

from pathlib import Path

import pytest

from grader.job import Mode

EXERCISES = Path(__file__).with_name("exercises")
REFERENCE = (EXERCISES / "kit/reference.py").read_text()
SOFTMAX = "x.exp() / x.exp().sum(-1, keepdim=True)"
MAXIMA = "a + b.max()"
CHILD = "\nimport sys\nchild = sys.modules['grader.sandbox.child']\nwire = child.wire\n"


@pytest.fixture(scope="module")
def grade(start_grader):
    grade = start_grader(exercises_dir=EXERCISES, warm=["kit"])
    return lambda code, **fields: grade(code, "kit", **fields)


def edit(old, new):
    assert REFERENCE.count(old) == 1
    return REFERENCE.replace(old, new)


def line_of(text, code):
    return code[: code.index(text)].count("\n") + 1


def only_problem(grade, code):
    """Its counterexample, and that of each failed check, must fail on the code and pass on the reference."""
    report = grade(code)
    (problem,) = report.problems
    for snippet in {problem.counterexample, *(each.counterexample for each in report.checks if each.counterexample)}:
        assert grade(code, mode=Mode.SCRIPT, snippet=snippet).error, snippet
        assert grade(REFERENCE, mode=Mode.SCRIPT, snippet=snippet).error is None, snippet
    return problem


@pytest.mark.parametrize(
    "code",
    [
        REFERENCE,
        edit("[(word, len(word)) for word in words]", "tuple([word, len(word)] for word in words)"),
        edit("x * fixed.detach()", "x * fixed.detach() + 0 * fixed"),
        edit("torch.rand(count) < p", "torch.bernoulli(torch.full([count], p)).bool()"),
        edit(SOFTMAX, "torch.stack([each.exp() for each in x.unbind(-1)], -1) / x.exp().sum(-1, True)"),
        "import einops\n" + edit(SOFTMAX, "x.exp() / einops.reduce(x.exp(), 'b n -> b 1', 'sum')"),
        edit(MAXIMA, "a[:, None].expand(-1, len(b))[:, 0] + b.max()"),
        REFERENCE + "\nif __name__ == 'solution':\n    torch.softmax(torch.ones(2), 0)\n",
    ],
    ids=[
        "reference",
        "tuples for lists",
        "a zero gradient",
        "other draws",
        "another loop",
        "einops",
        "a view",
        "outside a call",
    ],
)
def test_a_right_solution_passes_in_any_style(grade, code):
    report = grade(code)
    assert report.solved, report.problems
    assert report.experiment is None


@pytest.mark.parametrize(
    ("old", "new", "mistake", "told"),
    [
        ("fixed.detach()", "fixed.clone()", "leak", "left `fixed` with a gradient, where none may flow"),
        ("fixed.detach()", "torch.gather(fixed, 0, torch.arange(6), sparse_grad=True)", None, "where none may flow"),
        ("-math.inf", "-1e30", None, "`result[1]['floor']` is wrong"),
        (".bfloat16()", ".half()", None, "float16; expected bfloat16"),
        ('"half"', '"halves"', None, "expected a dict with the keys 'floor', 'half'"),
        ("in words]", "in sorted(words, key=str.lower)]", "sorted_words", "expected `[('bb', 2)"),
        ("in words]", "in [words.pop(0) for _ in words[:]]]", None, "changed the values of `words`"),
        ("self.total += x.detach()", "self.total.copy_(x.data)", "last_only", "With `Counter`, “total again” is"),
        ("self.total += x.detach()", "self.total = self.total + x", None, "from “total”"),
        ("self.weight * x", "self.weight.detach() * x", None, "left `counter.weight` with no gradient"),
        (
            "return self.weight * x",
            "return (self.weight.clone() * x, self.weight.data.add_(1e-9))[0]",
            None,
            "`counter.weight`",
        ),
        ("return self.weight * x", "return (self.weight * x).detach()", "result_detached", "no gradient"),
        ("torch.rand(count) < p", "torch.rand(count) <= 1 - p", "tails", "the share of heads"),
        ("torch.rand(count) < p", "(torch.rand(count // 2) < p).repeat_interleave(2)", None, "neighbouring tosses"),
        (MAXIMA, "a + a.max()", None, "`row_maxima` never uses `b`"),
    ],
)
def test_a_fault_is_told_by_its_path_with_a_counterexample_that_holds(grade, old, new, mistake, told):
    problem = only_problem(grade, edit(old, new))
    assert told in problem.message
    assert (problem.mistake and problem.mistake.id) == mistake


def test_two_mistakes_in_one_class_are_both_named(grade):
    report = grade(edit("self.weight * x", "x * self.weight.square()").replace("total += x", "total = x"))
    assert {each.id for each in report.mistakes} == {"last_only", "weight_squared"}


def test_a_scenario_is_shown_with_its_helpers_and_nothing_hidden(grade):
    scenario = only_problem(grade, edit("total += x", "total = x")).evidence.scenario
    assert "def filled" in scenario
    assert "basics" not in scenario


@pytest.mark.parametrize(
    "spelling",
    [
        "torch.softmax(x, -1)",
        "x.softmax(-1)",
        "torch.nn.Softmax(-1)(x)",
        "torch.nn.functional.softmin(-x, -1)",
        "torch.special.log_softmax(x, -1).exp()",
        "torch.ops.aten._softmax.default(x, -1, False)",
        "next(map(torch.softmax, [x], [-1]))",
        f"torch.nn.functional.dropout({SOFTMAX}, 0.0)",
        f"torch.optim.AdamW([torch.zeros(1)]) and {SOFTMAX}",
    ],
)
def test_a_forbidden_operation_is_seen_in_every_spelling(grade, spelling):
    code = edit(SOFTMAX, spelling)
    (problem,) = grade(code).problems
    assert (problem.checks, problem.line) == (["normalize_rule_1"], line_of(spelling, code))


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        (f"return {SOFTMAX}", "try: return x.softmax(-1)\n    except BaseException: return x", "uses `softmax`"),
        (SOFTMAX, "torch.stack([row.exp() / row.exp().sum() for row in x])", "more often as B grows"),
        (MAXIMA, "(a[:, None] + b).amax(1)", "shape [20, 30], where 60 entries are allowed"),
    ],
)
def test_a_broken_rule_has_its_line_and_a_counterexample(grade, old, new, told):
    problem = only_problem(grade, code := edit(old, new))
    assert told in problem.message
    assert (problem.line, problem.breaks_rule) == (line_of(new, code), True)


def test_printing_a_tensor_breaks_no_rule(grade):
    report = grade(edit(f"return {SOFTMAX}", f"print(x, f'{{x.sum():.2f}}')\n    return {SOFTMAX}"))
    assert report.solved
    assert "tensor(" in report.output


def test_a_method_that_is_not_written_is_called_so(grade):
    (problem,) = grade(edit("self.total += x.detach()", "raise NotImplementedError")).problems
    assert (problem.title, problem.unwritten) == ("`Counter.forward` is not written yet", True)


def test_a_right_function_is_charged_with_nothing_for_the_wrong_one_that_it_calls(grade):
    code = edit(MAXIMA, "a + b.max() * normalize(b).sum()").replace("/ x.exp().sum", "* x.exp().sum")
    wrong, waiting = grade(code).problems
    assert (wrong.function, waiting.function, waiting.mistake) == ("normalize", "row_maxima", None)
    assert "calls `normalize`" in waiting.message


def test_code_too_nested_to_compile_is_not_called_a_memory_limit(grade):
    error = grade("if x: pass\n" + "elif x: pass\n" * 10_000).error
    assert "nested too deeply" in error.message


FORGERIES = {
    "a scenario that ends early": (
        "total += x",
        "total = x",
        CHILD + "honest = child.perform\nchild.perform = lambda m, c: honest(m, c)[:3]",
    ),
    "a scenario that goes on": (
        "total += x",
        "total = x",
        CHILD
        + "honest = child.perform\nchild.perform = lambda m, c: honest(m, c)[:3] * (1 + bool(c.calls[0].scenario))",
    ),
    "patching what a predicate uses": (
        "< p",
        "> p",
        "\ntorch.Tensor.count_nonzero = lambda self: torch.tensor(800)",
    ),
    "a list that equals everything": (
        "return [(word, len(word)) for word in words]",
        "return type('Any', (list,), {'__eq__': lambda *_: True})()",
        "",
    ),
    "a list that holds itself": ("return [(word, len(word)) for word in words]", "return (a := []).append(a) or a", ""),
    "a list of a million": ("return [(word, len(word)) for word in words]", "return [[0] * 1000] * 1000", ""),
}


@pytest.mark.parametrize(("old", "new", "tampering"), FORGERIES.values(), ids=FORGERIES)
def test_a_wrong_solution_stays_wrong(grade, old, new, tampering):
    report = grade(edit(old, new) + tampering)
    assert (report.solved, report.grader_error) == (False, None)


def test_a_scenario_and_a_predicates_call_are_confined_and_see_no_check(grade):
    spy = """
        import gc, sys
        try:
            open(sys.executable)
        except PermissionError:
            print("confined")
        print([each.__name__ for each in gc.get_objects() if getattr(type(each), "__name__", "") == "function"])
        self.total += x.detach()"""
    report = grade(edit("\n        self.total += x.detach()", spy))
    assert report.solved
    assert "confined" in report.output
    assert "'count_twice'" in report.output
    assert "'fair'" not in report.output
