from grader.starter import make_starter

REFERENCE = '''
import math
from torch import nn

class Scale(nn.Module):
    """Multiplies by the root."""
    def __init__(self, width: int, eps: float = 1e-5, *, bias=True):
        self.root = math.sqrt(width)
    def _helper(self): ...
'''
STARTER = """import torch
from torch import nn


class Scale(nn.Module):
    def __init__(self, width: int, eps: float = 1e-05, *, bias=True):
        raise NotImplementedError
"""


def test_a_made_starter_has_the_signatures_as_people_write_them_and_nothing_else():
    assert make_starter(REFERENCE, ["Scale"]) == STARTER
