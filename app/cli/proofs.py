"""Runs `verify` with a judge in this process, and prints what each proof found."""

import asyncio
import contextlib
import os
import sys
from collections import Counter
from functools import partial
from typing import TYPE_CHECKING

from rich.console import Console
from rich.progress import Progress
from rich.table import Column, Table
from rich.text import Text

from app.cli.output import Terminal
from app.errors import SetupError
from app.settings import load_settings
from grader.catalog import BrokenExerciseError, Catalog, load_catalog
from grader.judge.pool import ONE_THREAD, Pool
from grader.limits import Limits
from grader.supervisor import USE_THE_IMAGE

if TYPE_CHECKING:
    from grader.verify.proof import Proof

_LEGEND = "A mistake counts as caught if it fails the check on every seed. * No other check catches it."


def verify_exercises(slugs: list[str] | None, seeds: int, in_full: bool) -> bool:
    settings = load_settings()
    catalog = load_catalog(settings.exercises_dir)
    known = [*catalog.exercises, *catalog.broken]
    if unknown := set(slugs or []) - set(known):
        advice = "For your own, set PAPERKATA_EXERCISES_DIR to the folder that holds its folder."
        raise SetupError(f"There is no exercise {unknown.pop()}. There are: {', '.join(known)}. {advice}")
    if sys.platform != "linux":
        raise SetupError(f"The sandbox needs Linux. {USE_THE_IMAGE}")
    return asyncio.run(_verify(catalog, slugs or known, seeds, settings.limits, in_full))


async def _verify(catalog: Catalog, slugs: list[str], seeds: int, limits: Limits, in_full: bool) -> bool:
    os.environ.update(ONE_THREAD)
    console, fair = Terminal(highlight=False, markup=False), True
    with contextlib.closing(Pool(limits)) as pool:
        # Imported only now, so that torch loads here and in the template at the same time.
        from grader.judge.judge import Judge
        from grader.judge.selftest import find_breach
        from grader.verify.lint import find_unknown_slugs
        from grader.verify.proof import Prover

        judge = Judge(pool, catalog)
        if breach := await find_breach(pool):
            raise SetupError(f"{breach} {USE_THE_IMAGE}")
        for slug in slugs:
            try:
                with Progress(console=console, transient=True, disable=not console.is_terminal) as progress:
                    task = progress.add_task(slug)
                    proof = await Prover(judge, slug).prove(seeds, partial(progress.update, task))
            except BrokenExerciseError as error:
                console.print(Text(f"✗ {slug} is broken: {error}", "bold red"), soft_wrap=True)
                fair = False
            else:
                proof.gaps += find_unknown_slugs(catalog.exercises[slug], catalog)
                _print(console, slug, seeds, proof, in_full)
                fair = fair and not proof.faults
    return fair


def _print(console: Console, slug: str, seeds: int, proof: "Proof", in_full: bool) -> None:
    if proof.catches:
        console.print(_catches(slug, proof, in_full))
        console.print(_LEGEND, style="dim", soft_wrap=True)
        caught = f"The checks catch {proof.mutants - len(proof.survivors)} of {proof.mutants} mutants of the reference."
        console.print(
            f"{caught} These pass, so see that they are right:" if proof.survivors else caught, soft_wrap=True
        )
    for each in proof.survivors:
        console.print(f"  reference.py:{each.line}  {each.before}  →  {each.after}", soft_wrap=True)
    for gap in dict.fromkeys(proof.gaps):
        console.print(Text(f"! {gap}", "yellow"), soft_wrap=True)
    if proof.remembered:
        console.print(
            f"Of {proof.trials} trials, {proof.remembered} were skipped, as nothing that they depend on has changed.",
            soft_wrap=True,
        )
    for fault in dict.fromkeys(proof.faults):
        console.print(Text(f"✗ {fault}", "red"), soft_wrap=True)
    counts = f". Right submissions: {proof.right_submissions}. Mistakes: {proof.mistakes}. Seeds: {seeds}.\n"
    fair = Text.assemble((f"✓ {slug} is fair", "bold green"), counts)
    console.print(Text(f"✗ {slug} is not fair.\n", "bold red") if proof.faults else fair, soft_wrap=True)


def _catches(slug: str, proof: "Proof", in_full: bool) -> Table:
    columns = (Column(name, overflow="fold") for name in ("Check", "Tolerance\nused", "Mistakes\ncaught", "Such as"))
    table = Table(*columns, title=slug, title_justify="left", box=None)
    catchers = Counter(name for caught in proof.catches.values() for name in caught)
    for check, caught in proof.catches.items():
        # The mistakes that few other checks catch say most about this one.
        rarest = sorted(caught, key=lambda name: (catchers[name], name))
        alone = [Text(f"{name}*") for name in rarest if catchers[name] == 1]
        names = Text(", ").join(alone + [Text(name, "dim") for name in rarest[len(alone) : None if in_full else 2]])
        share = Text(f"{proof.closeness[check]:.1%}", "yellow" if proof.closeness[check] > 0.5 else "")
        table.add_row(check, share, str(len(caught)) if caught else Text("none", "yellow"), names)
    return table
