"""The checks that every function needs, and their probes, all made from the author's one sample."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import torch
from torch import Tensor
from torch.utils._pytree import tree_any_only, tree_map_only

from grader.checks.check import Check, Place, caller
from grader.checks.draw import FLOATS, Draw, SmallDraw
from grader.checks.expectation import Expectation, Predicate, Scenario
from grader.checks.learner import Learner
from grader.report import Tier

Arguments = tuple[Any, ...]
# One probe for each entry, whose sizes lie at most that far above the lowest.
_SPREADS = (0, 0, 1, 1, 2)


@dataclass(frozen=True)
class _Subject:
    """The function or scenario under test. Calling it notes a call, which must answer as the reference does."""

    learner: Learner
    callee: str | Scenario
    predicate: Predicate | None
    place: Place

    def __call__(self, arguments: Arguments, by_name: bool = False) -> Expectation:
        names = (each.name for each in self.learner.parameters(self.callee))
        args, kwargs = ((), dict(zip(names, arguments, strict=False))) if by_name else (arguments, {})
        return self.learner.call(self.place, self.callee, args, kwargs)

    def judged(self, arguments: Arguments, by_name: bool = False) -> Expectation:
        """A call whose values are judged by the author's predicate, if there is one."""
        expectation = self(arguments, by_name)
        return expectation.satisfies(self.predicate) if self.predicate else expectation

    @property
    def differentiable(self) -> list[str]:
        return self.learner.functions[str(self.callee)].differentiable


_Body = Callable[[_Subject, Arguments, Arguments], None]
"""A check, given two samples with the same sizes and different values. Its docstring is the check's label."""


def basics(
    function: str | Scenario, sample: Callable[[Draw], Arguments], *, satisfying: Predicate | None = None
) -> list[Check]:
    """Checks of form, unchanged inputs, values and gradients; for a plain function also of keywords and state.

    `sample(draw)` gives ordinary values for the parameters, taking every size from `draw.size`.
    """
    bodies: list[_Body] = [_form, _unchanged, _values]
    if isinstance(function, str):
        bodies += [_keywords] if satisfying else [_keywords, _stateless]
    return _checks(caller(), function, sample, bodies, satisfying)


def contract(
    function: str, sample: Callable[[Draw, torch.dtype], Arguments], *, tiny: tuple[Arguments, Arguments] | None = None
) -> list[Check]:
    """The stricter checks: of form, unchanged inputs, layout, any upstream gradient and state.

    `tiny` is two small float64 calls with the same shapes and different answers, used to explain a failure.
    """
    if tiny is not None and (len(tiny) != 2 or not all(isinstance(each, tuple) for each in tiny)):
        raise ValueError("tiny must be two tuples, each the arguments of one call")
    bodies: list[_Body] = [_form, _unchanged, _layout, _ways_to_call, _stateless]
    return _checks(caller(), function, lambda draw: sample(draw, torch.float64), bodies, None, tiny)


def _checks(
    place: Place,
    callee: str | Scenario,
    sample: Callable[[Draw], Arguments],
    bodies: list[_Body],
    predicate: Predicate | None,
    tiny: tuple[Arguments, Arguments] | None = None,
) -> list[Check]:
    """Each body as a check on drawn inputs and as a probe on small ones, with the sample itself for rules to use."""

    def drawn(draw: Draw) -> Arguments:
        if not isinstance(arguments := sample(draw), tuple):
            raise TypeError("a sample must return a tuple of arguments; for a single one, write `(x,)`")
        return arguments

    def on_drawn_inputs(body: _Body, learner: Learner, draw: Draw) -> None:
        twin = draw.twin()
        body(_Subject(learner, callee, predicate, place), drawn(draw), drawn(twin))

    def on_small_inputs(body: _Body, learner: Learner) -> None:
        if tiny:
            body(_Subject(learner, callee, predicate, place), *tiny)
        else:
            on_drawn_inputs(body, learner, SmallDraw(bodies.index(body)))

    def one_call(learner: Learner, draw: Draw) -> None:
        _Subject(learner, callee, predicate, place).judged(drawn(draw))

    def small_calls(learner: Learner) -> None:
        for seed, spread in enumerate(_SPREADS, len(bodies)):
            one_call(learner, SmallDraw(seed, spread))

    name = callee if isinstance(callee, str) else callee.__name__
    checks = [Check(f"{name}_sample", "", None, one_call, True, place, sample=True)]
    if not tiny:
        checks.append(Check(f"{name}_probes", "", None, small_calls, False, place))
    for body in bodies:
        id_, tier = f"{name}{body.__name__}", Tier.T0 if body in (_form, _unchanged) else Tier.T2
        checks.append(Check(id_, body.__doc__ or "", tier, partial(on_drawn_inputs, body), True, place))
        checks.append(Check(f"{id_}_probe", "", None, partial(on_small_inputs, body), False, place))
    return checks


def _form(call: _Subject, first: Arguments, _: Arguments) -> None:
    """The result has the right type, shape and dtype."""
    for arguments in _in_each_dtype(first):
        call(arguments).has_form()


def _unchanged(call: _Subject, first: Arguments, second: Arguments) -> None:
    """The inputs come back unchanged."""
    call(first).frozen().has_form()
    call(second).with_earlier_gradients().has_form()


def _values(call: _Subject, first: Arguments, second: Arguments) -> None:
    """The result is right on inputs that are new in each run."""
    for arguments in (first, _in_each_dtype(second)[-1]):
        call.judged(arguments)


def _keywords(call: _Subject, first: Arguments, second: Arguments) -> None:
    """Arguments work by name, and those with a default can be left out."""
    call.judged(first, by_name=True)
    required = sum(each.default is each.empty for each in call.learner.parameters(call.callee))
    for count in range(required, len(second)):
        call.judged(second[:count])


def _layout(call: _Subject, first: Arguments, second: Arguments) -> None:
    """Noncontiguous inputs work like any others."""
    for arguments, rearrange in ((first, _column_major), (second, _with_gaps)):
        call(tree_map_only(Tensor, rearrange, arguments))


def _ways_to_call(call: _Subject, first: Arguments, second: Arguments) -> None:
    """Arguments work by name, without gradients, and with any upstream gradient."""
    call(first, by_name=True).upstream(-2, 3, 0.5)
    if call.differentiable:
        call(first).upstream(0)
        call(second).upstream(-1e4, 0, 1e4).within(absolute=1e-9)
        with call.learner.together():
            call(first).without_grad()
            call(second).without_grad()
    if len(call.differentiable) > 1:
        for name in call.differentiable:
            call(second).frozen(name)


def _stateless(call: _Subject, first: Arguments, second: Arguments) -> None:
    """No state carries over, and a later call leaves an earlier result alone."""
    with call.learner.together():
        call(first).backward_later()
        call(second)
    # The same tensors come again with new values, which catches code that caches results by a tensor's identity.
    with call.learner.together():
        call(first)
        refilled = list(second)
        for index, (old, new) in enumerate(zip(first, second, strict=False)):
            if isinstance(old, Tensor) and isinstance(new, Tensor) and (old.shape, old.dtype) == (new.shape, new.dtype):
                call.learner.edit(old, new)
                refilled[index] = old
        call(tuple(refilled))


def _in_each_dtype(arguments: Arguments) -> list[Arguments]:
    if not tree_any_only(Tensor, Tensor.is_floating_point, arguments):
        return [arguments]

    def cast(dtype: torch.dtype) -> Arguments:
        return tuple(
            tree_map_only(Tensor, lambda each: each.to(dtype) if each.is_floating_point() else each, arguments)
        )

    return list(map(cast, FLOATS))


def _column_major(tensor: Tensor) -> Tensor:
    backwards = tuple(reversed(range(tensor.ndim)))
    return tensor.permute(backwards).contiguous().permute(backwards)


def _with_gaps(tensor: Tensor) -> Tensor:
    if tensor.ndim == 0:
        return tensor
    return tensor.new_zeros(*tensor.shape[:-1], 2 * tensor.shape[-1] + 1)[..., 1::2].copy_(tensor)
