import resource

from grader.explain.program import Program


def test_a_mutant_that_asks_for_too_much_memory_fails_and_leaves_no_limit_behind():
    before = resource.getrlimit(resource.RLIMIT_AS)
    program = Program("import torch")
    # The memory is never touched, so this does no harm even without the limit.
    assert program.raised_by("torch.empty(1 << 30, dtype=torch.uint8)").out_of_memory
    assert program.raised_by("torch.empty(1 << 20)") is None
    assert resource.getrlimit(resource.RLIMIT_AS) == before
