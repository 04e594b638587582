"""Applies an author's predicate, in the judge, to the answers that a sandbox gave."""

from collections.abc import Sequence

from grader.checks.claims import Claim, all_claims
from grader.checks.excerpt import excerpt
from grader.checks.expectation import Expectation, Predicate
from grader.checks.expected import Test
from grader.checks.learner import signature
from grader.sandbox import wire
from grader.sandbox.calls import Step
from grader.sandbox.inputs import build_namespace, compiled
from grader.sandbox.values import from_numpy, to_tensor, unpack


def prepare_test(case: wire.Case, expectation: Expectation, predicate: Predicate, steps: list[Step]) -> Test:
    known = expectation.arguments | {"result": "result", "gradients": "gradients"}
    if unknown := signature(predicate).parameters.keys() - known.keys():
        raise ValueError(f"{predicate.__name__} asks for {unknown.pop()}; it can ask for {', '.join(known)}")
    call = f"{predicate.__name__}({', '.join(f'{name}={known[name]}' for name in signature(predicate).parameters)})"
    names, leaves = [step.name for step in steps], {name: each.detach() for name, each in steps[-1].leaves.items()}

    def claims(answers: Sequence[wire.Answer]) -> list[Claim]:
        results = [unpack(each.result, to_tensor) for each in answers if not isinstance(each.result, wire.Raised)]
        found = answers[-1].gradients if isinstance(answers[-1].gradients, dict) else {}
        gradients = {name: each.new_zeros(each.shape) for name, each in leaves.items()}
        gradients |= {name: to_tensor(each) for name, each in found.items() if isinstance(each, wire.Array)}
        namespace = build_namespace(
            case, {name: from_numpy(each.over(bytearray(each.storage))) for name, each in case.inputs.items()}
        )
        namespace |= {"result": dict(zip(names, results, strict=True)) if expectation.scenario else results[0]}
        return all_claims(eval(compiled(call), namespace | {"gradients": gradients, predicate.__name__: predicate}))

    # Tried on the reference, so that a slip in the predicate is never taken for the learner's.
    if not (tried := claims([step.answer for step in steps])) or not all(isinstance(each, Claim) for each in tried):
        raise ValueError(f"{predicate.__name__} must yield claims, such as frequency(...)")
    return Test(excerpt(predicate), call, claims, len(steps))
