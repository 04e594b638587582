"""The way of one run through the judge, from the code to the report."""

import asyncio
from collections.abc import Awaitable, Collection

from msgspec.structs import asdict

from grader.checks.plan import PlannedCheck
from grader.explain.advice import explain_exception, refuse_source
from grader.explain.failure import Verdict
from grader.explain.problems import explain, with_experiment
from grader.explain.wording import Source
from grader.judge.attempt import Attempt
from grader.judge.checking import Examination
from grader.judge.experiment import Experiment, Trial
from grader.judge.sandbox import Sandbox, StoppedError
from grader.judge.suite import Suite
from grader.report import CheckResult, CodeError, Made, Outcome, Problem, Report, ScriptStep
from grader.sandbox import wire


async def grade(
    attempt: Attempt, suite: Suite, planning: Awaitable[list[PlannedCheck]], *, side_by_side: bool = True
) -> Report:
    """`side_by_side` trains in a second sandbox meanwhile. That is quicker if a core is free, and wasteful if not."""
    experiment = suite.experiment
    # The experiment takes longest, so it starts first.
    training = asyncio.create_task(experiment.run(attempt, suite.provided)) if experiment and side_by_side else None
    try:
        await asyncio.sleep(0)
        loading, plan = await load(attempt, suite), await planning
        if isinstance(loading, CodeError):
            reason = CodeError(message="Not run, because the module did not load.")
            checks = [Verdict(check).result(Outcome.SKIPPED, message=reason.message) for check in plan]
            checks += [experiment.ended(Outcome.SKIPPED, reason).check] if experiment else []
            return Report(error=loading, checks=checks)

        sandbox, functions = loading
        verdicts, checks, problems = await examine(attempt, suite, sandbox, functions, plan)
        if not experiment:
            return _report(checks, problems)
        unwritten = any(each.unwritten or each.function not in functions for each in problems)
        if unwritten or (any(each.stop for each in verdicts) and not (training and training.done())):
            reason = CodeError(message="Training waits until every function is written and returns.")
            trial = experiment.ended(Outcome.SKIPPED, reason)
        elif training:
            trial = await training
        else:
            trial = await _train_afterwards(attempt, experiment, suite.provided, None if problems else sandbox)
    finally:
        if training:
            training.cancel()
    report = _report([*checks, trial.check], with_experiment(problems, trial.check))
    return report.model_copy(update={"experiment": trial.result, "charts": trial.charts})


async def _train_afterwards(
    attempt: Attempt, experiment: Experiment, provided: Collection[str], used: Sandbox | None
) -> Trial:
    """Trains in the sandbox that ran the checks. They may have left state there, so a failure gets a second try."""
    if used and not attempt.is_slow:
        trial = await experiment.run(attempt, provided, used)
        if trial.check.outcome is Outcome.PASSED or attempt.is_slow:
            return trial
    return await experiment.run(attempt, provided)


async def examine(
    attempt: Attempt, suite: Suite, sandbox: Sandbox, functions: dict[str, int], plan: list[PlannedCheck]
) -> tuple[list[Verdict], list[CheckResult], list[Problem]]:
    """Runs the checks, and explains what fails."""
    examination, source = Examination(attempt, sandbox), Source(attempt.code, functions, suite.provided)
    verdicts = await examination.run_checks(plan, functions)
    return verdicts, *await explain(verdicts, source, lambda: suite.index, examination)


def _report(checks: list[CheckResult], problems: list[Problem]) -> Report:
    solved = all(check.outcome is Outcome.PASSED for check in checks)
    return Report(
        solved=solved, checks=checks, problems=problems, mistakes=[each.mistake for each in problems if each.mistake]
    )


async def run_script(attempt: Attempt, suite: Suite, snippet: str | None) -> Report:
    if refusal := refuse_source(attempt.code):
        return Report(error=refusal)
    record = wire.Record(list(suite.provided))
    try:
        sandbox, loaded = await (attempt.open(record, main=True) if snippet is None else attempt.open())
        if snippet is not None and not loaded.raised:
            sandbox.send(record, wire.Snippet(snippet))
            loaded = await sandbox.receive(wire.Loaded)
            attempt.stop_if_out_of_memory(sandbox, loaded.raised)
    except StoppedError as stop:
        return Report(error=CodeError(message=stop.message))
    raised = loaded.raised
    exited = raised and snippet is None and "SystemExit" in raised.types and raised.text in ("", "0", "None")
    error = explain_exception(raised, attempt.code, suite.provided) if raised and not exited else None
    source = Source(attempt.code, loaded.functions, suite.provided)
    steps = [
        ScriptStep(line=each.line, function=each.function, made=[Made(**asdict(made)) for made in each.made])
        for each in loaded.steps
        if source.has(each.line)
    ]
    return Report(error=error, steps=steps, steps_cut=loaded.steps_cut)


async def load(attempt: Attempt, suite: Suite) -> tuple[Sandbox, dict[str, int]] | CodeError:
    """A sandbox that holds the module, and the line of each function in it; or why the module did not load."""
    if refusal := refuse_source(attempt.code):
        return refusal
    try:
        sandbox, loaded = await attempt.open()
    except StoppedError as stop:
        return CodeError(message=stop.message)
    if loaded.raised:
        return explain_exception(loaded.raised, attempt.code, suite.provided)
    return sandbox, loaded.functions
