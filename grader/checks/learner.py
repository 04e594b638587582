"""The stand-in that a check calls. It only takes notes, so that all of a run's calls can go in one batch."""

import contextlib
import functools
import inspect
import re
from collections.abc import Callable, Iterator

from torch import Tensor

from grader.checks.check import Place, caller
from grader.checks.excerpt import excerpt, is_public
from grader.checks.expectation import Expectation, Scenario
from grader.checks.sketch import Sketch
from grader.metadata import Function
from grader.sandbox import wire
from grader.sandbox.values import to_numpy

signature = functools.lru_cache(maxsize=1024)(inspect.signature)


class Learner:
    """`learner.name(...)` stands for a call of the learner's function `name`, and `learner.run(...)` for a scenario."""

    def __init__(self, functions: dict[str, Function], reference: object) -> None:
        self.functions = functions
        self.sketches: list[Sketch] = []
        self._reference = reference
        self._together = False

    def __getattr__(self, name: str) -> Callable[..., Expectation]:
        if name in self.functions:
            return lambda *args, **kwargs: self.call(caller(), name, args, kwargs)
        # Not a method, so that an exercise may have a function of this name.
        if name == "run":
            return lambda scenario, /, *args, **kwargs: self.call(caller(), scenario, args, kwargs)
        raise AttributeError(f"{name} is not among the functions in exercise.toml")

    def call(
        self, place: Place, callee: str | Scenario, args: tuple[object, ...], kwargs: dict[str, object]
    ) -> Expectation:
        """Notes a call of the function with this name, or of this scenario."""
        function = callee if isinstance(callee, str) else self._tested_by(callee, (*args, *kwargs.values()))
        if not self._together:
            self.sketches.append(Sketch())
        if self.sketches[0].function not in ("", function):
            raise ValueError(f"a check tests one function, and this one has called {self.sketches[0].function} already")
        expectation = self.sketches[-1].add(place, function, callee, self.parameters(callee), args, kwargs)
        expectation.relative = self.functions[function].tolerance
        return expectation

    def parameters(self, callee: str | Scenario) -> list[inspect.Parameter]:
        if not isinstance(callee, str):
            return list(signature(callee).parameters.values())[1:]
        if callee not in self.functions:
            raise ValueError(f"{callee} is not among the functions in exercise.toml")
        if inspect.isclass(function := getattr(self._reference, callee)):
            raise TypeError(f"{callee} is a class, so use it in a scenario: learner.run(scenario, ...)")
        return list(signature(function).parameters.values())

    @contextlib.contextmanager
    def together(self) -> Iterator[None]:
        """In here, a tensor passed twice is the same live object, and earlier results are read again."""
        self.sketches.append(Sketch())
        self._together = True
        yield
        self._together = False
        if not self.sketches[-1].calls:
            raise ValueError("together() holds no call")

    def edit(self, tensor: Tensor, values: Tensor) -> None:
        """Inside `together()`, overwrites a tensor that was passed before, ahead of the next call."""
        if not self._together or tensor not in self.sketches[-1].tensors or tensor.shape != values.shape:
            raise ValueError("edit takes a tensor that was passed inside the same together(), and values of its shape")
        sketch = self.sketches[-1]
        sketch.edits[sketch.tensors[tensor]] = wire.Array.of(to_numpy(values))

    def _tested_by(self, scenario: Scenario, arguments: tuple[object, ...]) -> str:
        """Of the learner's functions that the scenario names, the last in exercise.toml."""
        if not (inspect.isgeneratorfunction(scenario) and is_public(scenario)):
            raise TypeError("a scenario must be a function in scenarios.py that yields (name, value) pairs")
        module = next(iter(signature(scenario).parameters))
        named = re.findall(rf"\b{module}\.(\w+)", excerpt(scenario))
        named += [each for each in arguments if isinstance(each, str)]
        if not (tested := [name for name in self.functions if name in named]):
            raise ValueError(f"{scenario.__name__} names none of the functions in exercise.toml")
        return tested[-1]
