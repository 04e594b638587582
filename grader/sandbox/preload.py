"""Loads all that a learner may use, because a sandbox cannot open a file to import it."""

import contextlib
import importlib
import importlib.machinery
import io
import os
import sys
import warnings
from collections.abc import Callable
from typing import Any, NoReturn

import einops
import numpy as np
import torch
import torch.nn.functional as F
from msgspec.structs import replace

from grader.sandbox import wire
from grader.sandbox.calls import perform
from grader.sandbox.imports import allow_unused_imports
from grader.sandbox.module import Submission, execute

MODULES = """
    __future__ abc array ast atexit base64 binascii bisect calendar cmath codecs collections collections.abc
    contextlib contextvars copy csv ctypes dataclasses datetime decimal difflib dis doctest enum errno faulthandler
    fnmatch fractions functools gc glob graphlib hashlib heapq hmac inspect io itertools json keyword locale logging
    math mmap numbers operator os pathlib pdb pickle platform pprint queue random re reprlib secrets signal statistics
    string struct sys textwrap threading time timeit traceback types typing typing_extensions unicodedata unittest
    unittest.mock uuid warnings weakref zlib argparse configparser tomllib tracemalloc
    encodings.ascii encodings.cp1252 encodings.latin_1 encodings.unicode_escape encodings.utf_16 encodings.utf_8_sig
    numpy.char numpy.fft numpy.lib.stride_tricks numpy.linalg numpy.ma numpy.polynomial numpy.random numpy.rec
    numpy.testing numpy.typing
    torch.autograd.functional torch.distributions torch.func torch.nn.utils.rnn torch.testing torch.utils.checkpoint
    torch.utils.data torch.utils.serialization torch.autograd._functions torch.nn.attention.bias torch.nn.utils.prune
    einops einops.array_api einops.layers.torch jaxtyping
""".split()  # noqa: SIM905
# The standard library imports these only when it first needs them, as for `strptime` or a huge integer.
# Which of them exist depends on the version of Python.
LAZY_MODULES = """
    _strptime _pylong _pydecimal _pydatetime _colorize _suggestions _py_warnings _ast_unparse annotationlib
    string.templatelib math.integer copyreg shutil linecache tokenize encodings.idna encodings.raw_unicode_escape
    encodings.utf_16_be encodings.utf_16_le encodings.utf_32
""".split()  # noqa: SIM905

_WARMING_ROUNDS = 20
_REHEARSAL = """
def loss(table, ids):
    assert bool(table.isfinite().all()) and not bool(((ids < 0) | (ids >= len(table))).any())
    rows = table[ids[:, 0]] * (table[ids[:, 1]] - table.index_select(0, ids.unbind(1)[0]))
    return table.square().sum() * 0.5 + rows.sum(1).neg().logaddexp(table.abs().max()).sum() / 2
"""
_REHEARSED = wire.Case(
    "loss",
    {
        "table": wire.Input("float64", (2, 2), (2, 1), 0, bytes(32), requires_grad=True),
        "ids": wire.Input("int64", (2, 2), (2, 1), 0, bytes(32)),
    },
    [wire.Call("loss(table, ids)", ["table", "ids"], [1.0])],
)


def preload() -> None:
    # Forking with a second thread alive can leave one of its locks held in the child for ever.
    torch.set_num_threads(1)
    torch.set_num_interop_threads(1)
    for name in MODULES:
        importlib.import_module(name)
    for name in LAZY_MODULES:
        with contextlib.suppress(ModuleNotFoundError):
            importlib.import_module(name)
    with warnings.catch_warnings(action="ignore"), contextlib.redirect_stdout(io.StringIO()):
        _trigger_lazy_imports()
    _adapt_to_the_sandbox()
    # Python rewrites a function's bytecode during its first calls. Done here, that copies no page in each fork.
    for _ in range(_WARMING_ROUNDS):
        rehearse()


def rehearse() -> None:
    """Imitates a run. A fork copies each page at its first write, and this pays for that before a run waits."""
    submission = Submission(_REHEARSAL)
    submission.load()
    case = wire.decode_request(wire.encode(_REHEARSED)[wire.HEADER_BYTES :])
    assert isinstance(case, wire.Case)
    wire.encode(wire.Answers(perform(submission.module, case)))
    table = torch.ones(2, 2, dtype=torch.float64, requires_grad=True)
    table.grad = F.softplus(table.detach())
    torch.optim.Adam([table], fused=True).step()


def reseed() -> int:
    return _seed_afresh(torch.default_generator)


def _seed_afresh(generator: torch.Generator) -> int:
    return generator.manual_seed(int.from_bytes(os.urandom(7))).initial_seed()


def _seedable_generator() -> type:
    """A stand-in for `torch.Generator`, whose own `seed` cannot be replaced. torch's generators count as instances."""
    original = torch.Generator
    includes_the_original = {"__instancecheck__": lambda _, value: isinstance(value, original)}
    metaclass = type("GeneratorType", (type(original),), includes_the_original)
    generator: type = metaclass("Generator", (original,), {"seed": _seed_afresh, "__module__": "torch"})
    return generator


def _trigger_lazy_imports() -> None:
    """Each of these imports more modules the first time that it is used."""
    rehearse()
    for watcher in ("Forbid([])", "LimitTensors(9)"):
        perform(execute(compile(_REHEARSAL, "", "exec")), replace(_REHEARSED, watcher=watcher))
    x = torch.ones(2, 2, dtype=torch.float64, requires_grad=True)
    print(x, x.sum(), x.to_sparse(), np.unique(np.ones(2)), f"{x.sum():.2f}")
    optimizer = torch.optim.SGD([x], lr=0.1)
    torch.einsum("ab,bc,cd->", x, x, x).backward()  # type: ignore[no-untyped-call]
    optimizer.step()
    optimizer.zero_grad()
    torch.func.vmap(torch.func.grad(torch.sum))(x)
    torch.func.jacfwd(torch.sin)(x)
    torch.autograd.gradcheck(torch.sin, x)
    torch.utils.checkpoint.checkpoint(torch.sin, x, use_reentrant=False)
    torch.testing.assert_close(x, x)
    np.testing.assert_allclose(1, 1)
    torch.manual_seed(0)
    torch.use_deterministic_algorithms(False)
    with torch.device("cpu"):
        torch.nn.Embedding(2, 2)
    torch.jit.script(_scripted)(x)
    for array in (x, np.ones((2, 2))):
        einops.reduce(array, "a b -> b", "sum")


def _scripted(x: torch.Tensor) -> torch.Tensor:
    return F.softplus(x)


def _adapt_to_the_sandbox() -> None:
    """Code that runs on the learner's machine should run here, or be told plainly why not."""

    def eagerly(model: Callable[..., object] | None = None, **_: object) -> Callable[..., object]:
        return eagerly if model is None else model

    def cond(
        pred: object, true_fn: Callable[..., object], false_fn: Callable[..., object], operands: Any = ()
    ) -> object:
        return (true_fn if pred else false_fn)(*operands)

    def no_debugger(*_: object, **__: object) -> NoReturn:
        raise RuntimeError("breakpoint() needs a terminal, and there is none here. Use print() instead.")

    # Compiling needs files and a compiler, and a second thread cannot start.
    vars(torch).update(compile=eagerly, cond=cond)
    vars(torch).update(set_num_threads=lambda _: None, set_num_interop_threads=lambda _: None)
    torch._C._set_graph_executor_optimize(False)
    # These would ask the host. `inspect` and `abspath` need a folder, and torch seeds itself from a device file.
    vars(os).update(getcwd=lambda: "/")
    vars(torch)["seed"] = vars(torch.random)["seed"] = reseed
    vars(torch)["Generator"] = _seedable_generator()
    sys.breakpointhook = vars(sys.modules["pdb"])["set_trace"] = no_debugger
    sys.meta_path[:] = [importlib.machinery.BuiltinImporter, importlib.machinery.FrozenImporter]
    allow_unused_imports()
    sys.path.clear()
    sys.argv[:] = ["solution.py"]
    os.environ.clear()
