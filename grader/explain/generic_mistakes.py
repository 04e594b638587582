"""The mistakes that any function can have. Each wraps the reference's function, or its module's `forward`."""

import functools
import inspect
from collections.abc import Callable, Iterator
from types import ModuleType
from typing import Any

import torch
from torch import Tensor
from torch.utils._pytree import tree_map_only

from grader.explain.mistakes import Variant
from grader.metadata import Function
from grader.report import Mistake

_Wrapper = Callable[[Callable[..., Any], dict[str, Any]], Any]
"""Takes the right function and its arguments by name, and gives the wrong result."""

_CUTS = "`.detach()`, `.data`, `.item()`, NumPy, `torch.tensor(...)` and `torch.no_grad()` all cut the graph."


def generic_mistakes(function: Function, reference: ModuleType) -> Iterator[Variant]:
    if (right := _callable_in(reference, function.name)) is None:
        return
    parameters = [name for name in inspect.signature(right).parameters if name != "self"]
    for id_, title, explanation, *wrappers in _catalogue(parameters, function.differentiable):
        mistake = Mistake(id=id_, title=title, explanation=explanation)
        for wrapper in wrappers:
            yield Variant(mistake, function.name, alter=functools.partial(_wrap, function.name, wrapper))


def _catalogue(parameters: list[str], differentiable: list[str]) -> Iterator[tuple[Any, ...]]:
    """For each mistake: its id, title and explanation, and then a wrapper for each of its variants."""
    yield (
        "result_detached",
        "The result is cut off from the graph",
        f"Its values are right, but no gradient comes back. {_CUTS}",
        _on_result(Tensor.detach),
    )
    yield (
        "result_python_float",
        "The result is a Python number",
        "Its value is right, but a number has no gradient. Leave out `.item()` or `float(...)`, and return the tensor.",
        _on_result(lambda each: each if each.ndim else each.item()),
    )
    yield (
        "result_shape_one",
        "The result has shape `[1]`",
        "Its value is right, but it should have no axis. Look for `keepdim`, or a sum that starts from `zeros(1)`.",
        _on_result(lambda each: each if each.ndim else each[None]),
    )
    for name in ("float32", "float64"):
        yield (
            f"result_always_{name}",
            f"The result is always {name}",
            "It should have the inputs' dtype. Look for a cast, or for a tensor that is made without a `dtype`.",
            _on_result(_cast(getattr(torch, name))),
        )
    yield (
        "float32_inside",
        "The work is done in float32",
        "The result comes back as float64, but with only seven right digits. Look for `.float()`.",
        _in_float32,
    )
    for name in parameters:
        yield (
            f"{name}_overwritten",
            f"`{name}` is overwritten",
            "The caller's tensor is lost. `+=`, `x[...] = ...` and methods that end in `_` all write in place.",
            *(functools.partial(_overwriting, name, refused) for refused in (False, True)),
        )
    for name in (each for each in differentiable if each in parameters):
        yield (
            f"{name}_detached",
            f"No gradient reaches `{name}`",
            f"The values are right, so it is used, but it is cut off from the graph on the way. {_CUTS}",
            lambda right, arguments, name=name: right(
                **arguments | {name: tree_map_only(Tensor, Tensor.detach, arguments.get(name))}
            ),
        )
    yield (
        "requires_grad_switched_on",
        "`requires_grad` is switched on for the inputs",
        "Whether a tensor is trained is the caller's choice. Autograd needs no help, so leave the flag alone.",
        functools.partial(_switching_on, differentiable),
    )


def _callable_in(module: ModuleType, name: str) -> Callable[..., Any] | None:
    """The function, or an `nn.Module`'s `forward`. None for other classes, or if arguments cannot be passed by name."""
    found = getattr(module, name)
    if inspect.isclass(found):
        found = found.forward if issubclass(found, torch.nn.Module) else None
    kinds = {each.kind for each in inspect.signature(found).parameters.values()} if found else {None}
    return found if kinds <= {inspect.Parameter.POSITIONAL_OR_KEYWORD, inspect.Parameter.KEYWORD_ONLY} else None


def _wrap(name: str, wrapper: _Wrapper, module: ModuleType) -> None:
    if (right := _callable_in(module, name)) is None:
        return
    bind = inspect.signature(right).bind

    @functools.wraps(right)
    def wrong(*args: object, **kwargs: object) -> object:
        return wrapper(right, bind(*args, **kwargs).arguments)

    is_class = inspect.isclass(getattr(module, name))
    setattr(getattr(module, name) if is_class else module, "forward" if is_class else name, wrong)


def _on_result(change: Callable[[Tensor], object]) -> _Wrapper:
    return lambda right, arguments: tree_map_only(Tensor, change, right(**arguments))


def _cast(dtype: torch.dtype) -> Callable[[Tensor], Tensor]:
    return lambda each: each.to(dtype) if each.is_floating_point() else each


def _in_float32(right: Callable[..., Any], arguments: dict[str, Any]) -> object:
    floating = [each for each in arguments.values() if isinstance(each, Tensor) and each.is_floating_point()]
    result = right(**tree_map_only(Tensor, _cast(torch.float32), arguments))
    return tree_map_only(Tensor, _cast(floating[0].dtype), result) if floating else result


def _overwriting(name: str, refused: bool, right: Callable[..., Any], arguments: dict[str, Any]) -> object:
    """With `refused` it writes where autograd can see, so torch raises if the tensor requires a gradient."""
    if not isinstance(tensor := arguments.get(name), Tensor):
        return right(**arguments)
    result = right(**arguments | {name: tensor.clone()})
    (tensor if refused else tensor.data).copy_(tensor.detach() == 0)
    return result


def _switching_on(names: list[str], right: Callable[..., Any], arguments: dict[str, Any]) -> object:
    for each in map(arguments.get, names):
        if isinstance(each, Tensor) and each.is_floating_point():
            each.requires_grad_()
    return right(**arguments)
