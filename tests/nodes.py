"""Web nodes and workers as real processes, for the tests and the benchmarks."""

import os
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, Self

import httpx
import psutil
from prometheus_client.parser import text_string_to_metric_families

PAPERKATA = Path(sys.executable).with_name("paperkata")
_RESERVED: list[socket.socket] = []


class Node:
    """Starts at once, and is killed as its `with` ends. It keeps its port and its data over a restart.

    `Node("worker", data_dir, slots=1)` is `PAPERKATA_SLOTS=1 paperkata worker`. Its log goes beside `data_dir`.
    """

    def __init__(self, command: str, data_dir: Path, env: dict[str, str] | None = None, **settings: object) -> None:
        self.port, self._metrics_port, self.data_dir = free_port(), free_port(), data_dir
        self.url = f"http://127.0.0.1:{self.port}"
        self._log = data_dir.with_name(f"{command}-{self.port}.log")
        self._command = command
        # With one judge however many cores there are, a test can hold up or kill all grading.
        settings = {"port": self.port, "metrics_port": self._metrics_port, "data_dir": data_dir, "judges": 1} | settings
        variables = {f"PAPERKATA_{name.upper()}": str(value) for name, value in settings.items()}
        self._environment = environment(variables | (env or {}))
        self.start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop(signal.SIGKILL)

    @property
    def log(self) -> str:
        return self._log.read_text()

    def start(self) -> Self:
        with self._log.open("a") as log:
            self.process = subprocess.Popen([PAPERKATA, self._command], env=self._environment, stdout=log, stderr=log)
        return self

    def stop(self, how: signal.Signals = signal.SIGTERM) -> int:
        """Gives the exit code."""
        self.process.send_signal(how)
        return self.process.wait(60)

    def restart(self, how: signal.Signals = signal.SIGTERM) -> Self:
        self.stop(how)
        return self.start().until_health()

    def client(self, **options: Any) -> httpx.Client:
        """A new guest, who keeps cookies."""
        return httpx.Client(base_url=self.url, timeout=150, trust_env=False, verify=False, **options)

    def until_health(self, *statuses: int) -> Self:
        """Until /healthz answers 200, or one of `statuses` if any are given."""

        def has_status() -> bool:
            if self.process.poll() is not None:
                raise RuntimeError(f"The node stopped:\n{self.log}")
            try:
                status = client.get("/healthz").status_code
            except httpx.TransportError:
                return False
            if not statuses and "Runs will be refused" in self.log:
                raise RuntimeError(f"The node cannot grade:\n{self.log}")
            return status in (statuses or [200])

        with self.client() as client:
            until(has_status)
        return self

    def children(self, module: str) -> list[psutil.Process]:
        """Its child processes that run this module."""
        return [each for each in psutil.Process(self.process.pid).children() if module in each.cmdline()]

    def metric(self, name: str, **labels: str) -> float:
        """The sum of the samples that have these labels."""
        with self.client() as client:
            families = text_string_to_metric_families(client.get(f"http://127.0.0.1:{self._metrics_port}/metrics").text)
        samples = [sample for family in families for sample in family.samples]
        return sum(each.value for each in samples if each.name == name and labels.items() <= each.labels.items())


def until(condition: Callable[[], object], seconds: float = 300) -> None:
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError(f"Waited {seconds} s in vain.")
        time.sleep(0.1)


def has_ended(process: psutil.Process) -> bool:
    """An orphan stays a zombie where the first process reaps none, as in many containers."""
    try:
        return bool(process.status() == psutil.STATUS_ZOMBIE)
    except psutil.NoSuchProcess:
        return True


def environment(variables: dict[str, str]) -> dict[str, str]:
    """Ours, without any settings that the developer's shell may hold."""
    return {name: value for name, value in os.environ.items() if not name.startswith("PAPERKATA_")} | variables


def free_port() -> int:
    """It stays bound and never listens, so the kernel offers it to nobody else, yet a server can take it."""
    _RESERVED.append(probe := socket.socket())
    probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    probe.bind(("127.0.0.1", 0))
    port: int = probe.getsockname()[1]
    return port
