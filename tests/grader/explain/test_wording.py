"""A report uses the learner's own names for things, and shows the case that says most."""

import pytest

from grader.catalog import load_catalog

EXERCISES = load_catalog().exercises


@pytest.fixture
def problems(grade):
    """Those of an exercise's reference, with one edit."""

    def of(slug, old, new):
        assert EXERCISES[slug].reference.count(old) == 1
        return grade(EXERCISES[slug].reference.replace(old, new), slug, seed=0).problems

    return of


def test_a_part_of_the_result_has_the_statements_name(problems):
    (problem,) = problems("attention", "return output, weights", "return output, weights.exp()")
    assert "`weights` is wrong" in problem.message
    assert problem.evidence.expected.name == "weights"


def test_a_missing_part_is_told_with_the_names_of_all(problems):
    (problem,) = problems("attention", "return output, weights", "return output")
    assert "expected the tuple `(output, weights)`" in problem.message


def test_a_tensor_inside_a_list_is_named_by_its_place(problems):
    (problem,) = problems("kv-cache", "weights @ values", "weights @ values + 1")
    assert [each.name for each in problem.evidence.inputs][:2] == ["sequences[0][0][0]", "sequences[0][0][1]"]


def test_a_scalar_is_called_a_scalar(problems):
    (problem,) = problems("switch", "(f * P).sum()", "f * P")
    assert problem.message.endswith("expected a scalar.")
    assert problem.evidence.expected.form == "float64 scalar"


def test_one_slip_that_equals_two_mistakes_is_not_passed_off_as_two(problems):
    # N² in place of E is two known mistakes: N in place of E, and counts in place of shares.
    first, second = problems("switch", "E * (f * P)", "N**2 * (f * P)")
    assert f"together with “{second.title}”. One slip can" in first.message
    assert f"together with “{first.title}”. One slip can" in second.message


def test_two_mistakes_are_named_though_one_cuts_the_gradient_that_the_other_leaks(grade):
    code = EXERCISES["lora"].reference.replace("base.requires_grad_(False)", "pass")
    report = grade(code.replace("self.base(x)", "self.base(x).detach()"), "lora", seed=0)
    assert {each.id for each in report.mistakes} == {"not_frozen", "base_cut_off"}


def test_a_plain_error_is_shown_before_one_in_the_last_digits(grade, bpr):
    code = f"""{bpr.reference}
right = bpr_mf_loss
def bpr_mf_loss(user_factors, item_factors, triples, l2=0.0):
    return right(user_factors, item_factors, triples, l2) + torch.tensor(0.1) - 0.1 + (len(triples) > 3)
"""
    (problem,) = grade(code, seed=0).problems
    assert "float32" not in problem.line_note
    assert float(problem.evidence.actual.rows[0][0]) - float(problem.evidence.expected.rows[0][0]) > 0.9


def test_a_fault_that_any_input_shows_is_not_shown_on_huge_numbers(problems):
    (problem,) = problems("distillation", "teacher_logits.detach()", "teacher_logits")
    assert max(abs(float(cell)) for row in problem.evidence.actual.rows for cell in row) > 1e-3
