import torch
from hypothesis import given
from hypothesis import strategies as st

from grader.checks.literal import literal

rows = st.lists(st.lists(st.integers(0, 2), min_size=2, max_size=2), min_size=1, max_size=12)


@given(rows, st.integers(1, 9), rows)
def test_a_tensor_is_written_as_source_that_gives_it_back(pattern, times, rest):
    for tensor in (torch.tensor(pattern * times), torch.tensor(pattern * times + rest).T):
        assert eval(literal(tensor)).equal(tensor)


def test_rows_that_take_turns_are_written_once():
    assert literal(torch.tensor([[0, 1], [3, 2]] * 500)) == "torch.tensor([[0, 1], [3, 2]] * 500)"
