"""How each known mistake reacts to the probes. All of that can take seconds to work out, so it is kept on disk."""

import asyncio
import itertools
from collections.abc import Iterator

from grader.cache import CacheFile
from grader.catalog import Exercise
from grader.checks.plan import PlannedCase, PlannedCheck
from grader.explain.mistakes import Variant
from grader.explain.program import Program, with_mistakes
from grader.explain.reaction import RIGHT, Reaction


class MistakeIndex:
    """One exercise's known mistakes, by function."""

    def __init__(self, exercise: Exercise, probes: list[PlannedCheck], variants: list[Variant]) -> None:
        self.variants = variants
        self.functions = {
            name: KnownMistakes(
                exercise,
                name,
                [case for each in probes if each.function == name for case in each.cases],
                [each for each in variants if each.function == name],
            )
            for name in (each.name for each in exercise.functions)
        }

    def study(self) -> Iterator[None]:
        """Fills every function's table, a small step at a time."""
        return itertools.chain(*(each.studying for each in self.functions.values()))


class KnownMistakes:
    """The known mistakes of one function. The author's come first in `variants`, and so outrank generic ones."""

    def __init__(self, exercise: Exercise, function: str, probes: list[PlannedCase], variants: list[Variant]) -> None:
        self.probes, self.variants, self._reference = probes, variants, exercise.reference
        # The key is what was loaded, and not the files, which may have been edited since.
        key = [each.request for each in probes], [(each.mistake.id, each.edits) for each in variants], self._reference
        self._kept = CacheFile(f"{exercise.slug}.{function}", list[dict[int, Reaction]], exercise.version, key)
        rows = zip(variants, self._kept.read() or [], strict=False)
        self.table = {each: [row.get(at, RIGHT) for at in range(len(probes))] for each, row in rows}
        """Each variant's reactions, in the order of the probes. It is whole once `studying` is used up."""
        self.studying = self._study()
        """Fills the table, a small step at a time. Any number of callers can share the work."""

    def program(self, *group: Variant) -> Program | None:
        return with_mistakes(self._reference, group)

    def reaction(self, variant: Variant, probe: int) -> Reaction:
        """One entry of the table, without waiting for the rest."""
        if variant in self.table:
            return self.table[variant][probe]
        program = self.program(variant)
        return program.reaction(self.probes[probe]) if program else RIGHT

    def generic_like(self, variant: Variant) -> Variant | None:
        """The generic mistake, if any, that fails the same probes in the same way as this one of the author's."""
        probes = range(len(self.probes))
        if (failed := next((each for each in probes if self.reaction(variant, each).wrong), None)) is None:
            return None
        for generic in (each for each in self.variants if each.is_generic):
            if all(self.reaction(generic, each).is_like(self.reaction(variant, each)) for each in (failed, *probes)):
                return generic
        return None

    async def study_all(self) -> None:
        for _ in self.studying:
            await asyncio.sleep(0)

    def _study(self) -> Iterator[None]:
        if len(self.table) == len(self.variants):
            return
        for variant in self.variants:
            row = []
            for probe in range(len(self.probes)):
                row.append(self.reaction(variant, probe))
                yield
            self.table[variant] = row
        self._kept.write(
            [{at: each for at, each in enumerate(row) if each is not RIGHT} for row in self.table.values()]
        )
