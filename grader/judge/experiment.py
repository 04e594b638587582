"""Trains with the learner's functions in a sandbox, and has the exercise assess what comes back."""

import math
from collections.abc import Collection
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from types import ModuleType

from grader.catalog import read_text
from grader.charts import Chart
from grader.checks import Findings, Outputs
from grader.explain.advice import explain_exception
from grader.judge.attempt import Attempt
from grader.judge.author_code import blaming
from grader.judge.sandbox import Sandbox, StoppedError
from grader.report import CheckResult, CodeError, ExperimentResult, Outcome, Tier
from grader.sandbox import wire
from grader.sandbox.values import Packer, to_tensor
from grader.sandbox.variables import show_form


@dataclass(frozen=True)
class Trial:
    check: CheckResult
    result: ExperimentResult | None = None
    charts: list[Chart] = field(default_factory=list)


class Experiment:
    """An exercise's training.py and experiment.py."""

    def __init__(self, folder: Path, modules: dict[str, ModuleType]) -> None:
        self._folder, self._modules = folder, modules
        self.source = read_text(folder / "training.py")
        with blaming(folder, "experiment.py"):
            self._label: str = modules["experiment"].LABEL

    async def run(self, attempt: Attempt, provided: Collection[str], sandbox: Sandbox | None = None) -> Trial:
        """In a new sandbox, or in this one with the module loaded afresh."""
        try:
            if sandbox:
                await attempt.load(sandbox, quiet=True)
            else:
                sandbox, _ = await attempt.open(quiet=True)
            sandbox.send(wire.Train(self.source, self._room))
            outputs = (await sandbox.receive(wire.Trained, self._room)).outputs
            attempt.stop_if_out_of_memory(sandbox, outputs)
        except StoppedError as stop:
            return self.ended(stop.outcome, CodeError(message=stop.message))
        if isinstance(outputs, wire.Raised):
            return self.ended(Outcome.ERROR, explain_exception(outputs, attempt.code, provided))

        tensors = {}
        for name, expected in self._right_outputs.items():
            if _form(actual := outputs.get(name)) != _form(expected) or not isinstance(actual, wire.Array):
                message = f"Training gave `{name}` as {_form(actual)}; expected {_form(expected)}."
                return self.ended(Outcome.FAILED, CodeError(message=message))
            tensors[name] = to_tensor(actual)
        findings = self.assess(tensors)
        result = ExperimentResult(
            metrics={
                name: each.value if math.isfinite(each.value) else None for name, each in findings.metrics.items()
            },
            labels={name: each.label for name, each in findings.metrics.items()},
        )
        outcome = Outcome.FAILED if findings.failure else Outcome.PASSED
        return Trial(
            self.ended(outcome, CodeError(message=findings.failure or "")).check, result, list(findings.charts)
        )

    def ended(self, outcome: Outcome, how: CodeError) -> Trial:
        return Trial(
            CheckResult(id="experiment", tier=Tier.EXPERIMENT, label=self._label, outcome=outcome, **dict(how))
        )

    def assess(self, outputs: Outputs) -> Findings:
        reference = self.trained
        with blaming(self._folder, "experiment.py"):
            findings: Findings = self._modules["experiment"].assess(outputs, reference)
            return findings

    @cached_property
    def trained(self) -> Outputs:
        """The outputs with the reference."""
        with blaming(self._folder, "training.py"):
            outputs = self._modules["training"].train(self._modules["reference"])
            return {name: each.detach() for name, each in outputs.items()}

    @cached_property
    def _right_outputs(self) -> dict[str, wire.Array | wire.Other]:
        outputs = {name: Packer().tensor(each) for name, each in self.trained.items()}
        with blaming(self._folder, "training.py"):
            for name, each in outputs.items():
                if isinstance(each, wire.Other):
                    raise ValueError(f"{name} is {each.description}, which cannot leave the sandbox")
        return outputs

    @cached_property
    def _room(self) -> int:
        return wire.room_for(wire.Trained(self._right_outputs))


def _form(value: wire.Array | wire.Other | None) -> str:
    if isinstance(value, wire.Array):
        return show_form(value.dtype, value.shape)
    return value.description if value else "nothing"
