from hypothesis import given
from hypothesis import strategies as st

from app.classes.excerpts import LONGEST, Excerpt, cut
from app.web.filters import python, with_code

CODE = "def f():\n    return 0\n\n\ndef f(\n    x,\n):\n# why\n    return g(x)\n\n\ndef g(x):\n    return 1 / x\n"


def test_an_example_is_the_definition_that_python_keeps():
    assert cut(CODE, "f", 9) == Excerpt("def f(\n    x,\n):\n# why\n    return g(x)", marked=5)


def test_a_class_is_shown_like_a_function():
    norm = "class Norm(nn.Module):\n    def forward(self, x):\n        return x"
    assert cut(f"import torch\n\n{norm}\n\nclass Normal:\n    pass", "Norm", None) == Excerpt(norm)


def test_a_fault_outside_the_function_is_shown_where_it_is():
    excerpt = cut(CODE, "f", 13)
    assert excerpt.code.split("\n")[excerpt.marked - 1] == "    return 1 / x"


@given(code=st.text("df ef(\n\r x"), line=st.none() | st.integers(1, 60))
def test_any_code_gives_a_short_excerpt(code, line):
    assert cut(f"def f():\n {code}" + "\n x" * 40, "f", line).code.count("\n") <= LONGEST


def test_backticks_mark_code():
    assert with_code("`a < b` & c") == "<code>a &lt; b</code> &amp; c"


@given(text=st.text("`'\"#\n a").map(lambda text: f"{text}<img src=x>{text}"))
def test_a_learners_text_never_becomes_markup(text):
    assert "<img" not in python(text, 1) + with_code(text)
