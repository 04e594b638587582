"""Whether memory, descriptors and processes stay flat over many runs, right, wrong and crashing.

SOAK_RUNS sets the number of runs.
"""

import os
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from benchmarks.timing import BPR, Row, idle_site, memory_mib, processes, submit, until_idle
from tests.nodes import Node

RUNS = int(os.environ.get("SOAK_RUNS", "1200"))
EARLY = RUNS // 5
CLIENTS = 4
# Appended to a right solution, in turn. Only the empty ones leave it right.
ENDINGS = [
    *[""] * 5,
    "right = bpr_mf_loss\ndef bpr_mf_loss(*args, **kwargs): return right(*args, **kwargs) * (2 + NUMBER)",
    "def eligible_negatives(*args): print('x' * 5000); return 1 / 0",
    "def eligible_negatives(*args): import ctypes; ctypes.string_at(0)",
    "def bpr_mf_loss(*args, **kwargs): return torch.empty(1 << 40)",
    "def broken(:",
]


def measure() -> Iterator[Row]:
    if os.geteuid() != 0:
        raise SystemExit("The soak needs root, to measure the site's processes.")
    with idle_site() as site:
        early, end = _footprint_after(site, range(EARLY)), _footprint_after(site, range(EARLY, RUNS))
    for (what, unit), before, after in zip(
        (("Memory", "MiB"), ("Descriptors", ""), ("Processes", "")), early, end, strict=True
    ):
        yield Row(f"{what} after {RUNS:,} runs", after, unit, f"after {EARLY:,}", before)


def _footprint_after(site: Node, numbers: range) -> tuple[float, int, int]:
    with ThreadPoolExecutor(CLIENTS) as threads:
        list(threads.map(partial(_submit_each, site), [numbers[each::CLIENTS] for each in range(CLIENTS)]))
    family = processes(until_idle(site))
    return memory_mib(site), sum(each.num_fds() for each in family), len(family)


def _submit_each(site: Node, numbers: range) -> None:
    with site.client() as client:
        for number in numbers:
            ending = ENDINGS[number % len(ENDINGS)]
            for chart in submit(client, f"{BPR.reference}\nNUMBER = {number}\n{ending}", solved=not ending)["charts"]:
                client.get(chart["url"]).raise_for_status()
