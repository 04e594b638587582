"""Deadline night: a saturated host, hostile neighbours, a slow right solution, and a cold first failure."""

import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from statistics import quantiles

from benchmarks.learners import LEARNERS, address, busy_learners
from benchmarks.load import ENDLESS
from benchmarks.rivals import pytest_runs_a_second
from benchmarks.solutions import wrong_solutions
from benchmarks.timing import BPR, EXERCISES, Row, idle_site, medians, scratch, seconds, submit
from tests.nodes import Node

HOG = f"{BPR.reference}\ndef bpr_mf_loss(*args, **kwargs):\n    return [torch.ones(1 << 20) for _ in range(999)]\n"
FLOOD = f"{BPR.reference}\ndef bpr_mf_loss(*args, **kwargs):\n    while True: print('x' * 999)\n"
LOOPS = f"""{BPR.reference}
def bpr_mf_loss(user_factors, item_factors, triples, l2=0.0):
    _check_loss(user_factors, item_factors, triples, l2)
    loss = user_factors[:0].sum() + item_factors[:0].sum()
    for u, i, j in triples.tolist():
        loss = loss + F.softplus(user_factors[u] @ (item_factors[j] - item_factors[i])) / len(triples)
    return loss + l2 * (user_factors.square().sum() + item_factors.square().sum()) if l2 else loss
"""


def measure() -> Iterator[Row]:
    with idle_site(trusted_proxies="127.0.0.1") as site:
        yield from _saturated(site)
        alone, beside = (
            quantiles(_at_once(site, [*others, *[BPR.reference] * 50])[-50:], n=20)[-1]
            for others in ([], [ENDLESS, HOG, FLOOD] * 10)
        )
        what = "50 right runs with 10 endless loops, 10 memory hogs and 10 print floods: 95th percentile"
        yield Row(what, beside, "s", "the 50 alone", alone)
    yield from _cold()


def _saturated(site: Node) -> Iterator[Row]:
    with busy_learners(site, lambda client: submit(client, BPR.reference)) as crowd, site.client() as client:
        (loops,) = medians(partial(submit, client, LOOPS), rounds=3)
    yield Row(
        f"Runs a second, with {LEARNERS} learners", crowd.runs_a_second, "", "fresh pytest", pytest_runs_a_second()
    )
    yield Row("The judge's one thread, for each of those runs", crowd.judge_seconds)
    yield Row("A right solution with Python loops meanwhile", loops, "s", "an ordinary run", crowd.median_wait)


def _at_once(site: Node, codes: list[str]) -> list[float]:
    def wait(number: int) -> float:
        with clients[number] as client:
            return seconds(partial(submit, client, codes[number], solved=codes[number] == BPR.reference))

    clients = [site.client(headers=address(number)) for number in range(len(codes))]
    with ThreadPoolExecutor(len(codes)) as threads:
        return list(threads.map(wait, range(len(codes))))


def _cold() -> Iterator[Row]:
    with scratch() as cache, idle_site(env={"XDG_CACHE_HOME": str(cache)}) as site, site.client() as client:
        for slug in ("attention", "batch-norm", "warp"):
            fail = partial(submit, client, next(iter(wrong_solutions(EXERCISES[slug]).values())), slug, solved=False)
            client.get(f"/exercises/{slug}").raise_for_status()
            time.sleep(1)
            first, (later,) = seconds(fail), medians(fail, rounds=9, pause=0.5)
            yield Row(
                f"`{slug}`: the first failure on a new machine, 1 s after its page", first, "s", "a later one", later
            )
