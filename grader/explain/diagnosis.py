"""Names mistakes, on proof.

The rule: make up to three known mistakes in the reference. If that program reacts as the learner's does to every probe,
and to every case that this run drew, they are named. Otherwise nothing is.

Running every group of mistakes would take too long, so groups are first picked by how each mistake reacts when
alone. That only saves time: a poor pick can leave a mistake unnamed, but can never name a wrong one.
"""

import asyncio
import itertools
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass

from grader.explain.mistake_index import KnownMistakes
from grader.explain.mistakes import Variant
from grader.explain.reaction import Reaction

Group = tuple[Variant, ...]

_MOST_TRIES = 120
_MOST_IN_TRIPLES = 16


async def diagnose(learner: list[Reaction], known: KnownMistakes, proves: Callable[[Group], bool]) -> Group:
    """`learner` holds the learner's reactions to the probes. One mistake is tried before two, and two before three."""
    failed_first = sorted(range(len(learner)), key=lambda probe: not learner[probe].wrong)
    for variant in known.variants:
        # A generic mistake is worth a proof only if a probe shows something.
        if variant.is_generic and not any(each.wrong for each in learner):
            continue
        if all(known.reaction(variant, probe).is_like(learner[probe]) for probe in failed_first) and proves((variant,)):
            return (variant,)
        # Without the table, its reactions had to be worked out just now, and other runs are waiting.
        if variant not in known.table:
            await asyncio.sleep(0)
    await known.study_all()
    for group in itertools.islice(_groups_worth_trying(learner, known.table), _MOST_TRIES):
        if proves(group):
            return group
        await asyncio.sleep(0)
    return ()


@dataclass(frozen=True)
class _Suspect:
    variant: Variant
    shows: frozenset[int]
    """The probes that it fails."""
    differs: frozenset[int]
    """Those among them to which the learner reacts differently."""


def _groups_worth_trying(learner: list[Reaction], known: Mapping[Variant, list[Reaction]]) -> Iterator[Group]:
    """Pairs, then triples; of each, those that match most probes first."""
    failed = {probe for probe, each in enumerate(learner) if each.wrong}
    suspects = []
    for variant, reactions in known.items():
        shows = frozenset(probe for probe, each in enumerate(reactions) if each.wrong)
        fits = sum(reactions[probe].could_be_part_of(learner[probe]) for probe in shows)
        # Most generic mistakes change nothing in a given function. Two mistakes can cancel, but hardly on most probes.
        if (shows or not variant.is_generic) and 2 * fits >= len(shows):
            differs = frozenset(probe for probe in shows if not reactions[probe].is_like(learner[probe]))
            suspects.append(_Suspect(variant, shows, differs))
    suspects.sort(key=lambda each: len(each.differs) - len(each.shows))
    for size, among in ((2, suspects), (3, suspects[:_MOST_IN_TRIPLES])):
        for group in itertools.combinations(among, size):
            if _could_explain(group, failed):
                yield tuple(each.variant for each in group)


def _could_explain(group: tuple[_Suspect, ...], failed: set[int]) -> bool:
    """Each probe that the learner fails, one of them fails too. Where only one does, it reacts as the learner does."""
    if not failed.issubset(frozenset().union(*(each.shows for each in group))):
        return False
    if len({each.variant.mistake.id for each in group}) < len(group):
        return False
    return not any(each.differs.difference(*(other.shows for other in group if other is not each)) for each in group)
