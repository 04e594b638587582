"""Runs the author's code inside the judge: the reference with some mistakes made in it, or a mutant of it."""

import contextlib
import functools
import io
import mmap
import resource
import signal
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from types import ModuleType

import torch

from grader.checks.plan import PlannedCase
from grader.explain.failure import Response
from grader.explain.mistakes import Variant, edited
from grader.explain.reaction import Reaction, typical
from grader.sandbox.calls import perform
from grader.sandbox.module import describe, execute
from grader.sandbox.wire import Answer, Raised

_MOST_SECONDS = 1.0
_MOST_BYTES = 512 << 20
_RANDOM_RUNS = 8
_OWN_SIZE = Path("/proc/self/statm")


class Program:
    """Never for a learner's code, which runs only in a sandbox."""

    def __init__(self, source: str, alterations: Sequence[Callable[[ModuleType], None]] = ()) -> None:
        self._alterations = alterations
        self._reactions: dict[PlannedCase, Reaction] = {}
        with warnings.catch_warnings(action="ignore"):
            self._compiled = compile(source, "mistake", "exec", dont_inherit=True)

    def load(self) -> ModuleType:
        module = execute(self._compiled, "mistake")
        for alter in self._alterations:
            alter(module)
        return module

    def answers(self, cases: Sequence[PlannedCase], seed: int = 0) -> Iterator[list[Answer]]:
        """From one newly loaded module, so that state carries over as it does in a run."""
        module = None
        for index, each in enumerate(cases):
            # Seeded, so that naming a random mistake depends on the learner's draws alone, and not on ours too.
            torch.default_generator.manual_seed(seed + index)
            try:
                with _contained():
                    module = module or self.load()
                    answers = perform(module, each.case)
            except Exception as error:
                answers = [Answer(describe(error))]
            yield answers

    def raised_by(self, snippet: str) -> Raised | None:
        try:
            with _contained():
                exec(snippet, vars(self.load()))
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            return describe(error)
        return None

    def reaction(self, probe: PlannedCase) -> Reaction:
        if probe not in self._reactions:
            self._reactions[probe] = next(self.reactions([probe]))
        return self._reactions[probe]

    def reactions(self, cases: Sequence[PlannedCase], hoped: Iterable[Reaction] = ()) -> Iterator[Reaction]:
        """One for each case. A random case is run several times, to see what is typical.

        `hoped` holds the reactions that the caller wants to match. A first run that matches needs no repeats.
        """
        hopes = iter(hoped)
        for case, answers in zip(cases, self.answers(cases), strict=True):
            first, hope = Response(case, answers).reaction, next(hopes, None)
            if not any(each.test for each in case.expected) or (hope and first.is_like(hope)):
                yield first
            else:
                again = self.answers([case] * (_RANDOM_RUNS - 1), len(cases))
                yield typical([first, *(Response(case, each).reaction for each in again)])


@functools.lru_cache(maxsize=512)
def with_mistakes(reference: str, group: tuple[Variant, ...]) -> Program | None:
    """The reference with all these mistakes, or None if their edits overlap or give a syntax error."""
    if (source := edited(reference, group)) is None:
        return None
    try:
        return Program(source, [each.alter for each in group if each.alter])
    except SyntaxError:
        return None


@contextlib.contextmanager
def _contained() -> Iterator[None]:
    """Wrong code may warn or print, and an edit can make a loop endless or a tensor huge."""
    if signal.getsignal(signal.SIGVTALRM) is not _interrupt:
        signal.signal(signal.SIGVTALRM, _interrupt)
    with warnings.catch_warnings(action="ignore"), contextlib.redirect_stdout(io.StringIO()), _memory_limit():
        # This clock counts only processor time. It rings again, in case the code catches the first exception.
        signal.setitimer(signal.ITIMER_VIRTUAL, _MOST_SECONDS, _MOST_SECONDS / 10)
        try:
            yield
        finally:
            signal.setitimer(signal.ITIMER_VIRTUAL, 0)


@contextlib.contextmanager
def _memory_limit() -> Iterator[None]:
    """An allocation past the limit raises an exception, where it would otherwise get the whole judge killed."""
    before, hard = resource.getrlimit(resource.RLIMIT_AS)
    limit = int(_OWN_SIZE.read_bytes().split()[0]) * mmap.PAGESIZE + _MOST_BYTES
    resource.setrlimit(resource.RLIMIT_AS, (limit if before == resource.RLIM_INFINITY else min(limit, before), hard))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_AS, (before, hard))


def _interrupt(*_: object) -> None:
    raise TimeoutError("it ran for too long")
