"""What one run may use, and how many may go at once."""

import math

from pydantic import BaseModel, Field, PositiveFloat, PositiveInt

from grader import host

# On a mix of exercises the judge's own thread does about a third of a run's work.
CORES_PER_JUDGE = 3


class Share(BaseModel, frozen=True):
    """One judge's part of the host."""

    slots: int
    live_runs: int


class Limits(BaseModel):
    """Seconds are processor time plus sleep. Waiting for a core is free, so load never changes a verdict."""

    code_kib: PositiveInt = 256
    call_seconds: PositiveFloat = 2
    experiment_seconds: PositiveFloat = 10
    run_seconds: PositiveFloat = 20
    memory_mib: int = Field(default=512, ge=1, le=2**30)
    output_kib: PositiveInt = 64
    slots: PositiveInt | None = None
    """Runs at full priority. By default, one for each core, and no more than the live runs."""
    live_runs: PositiveInt | None = None
    """Runs alive at once, slow ones included. By default, as many as memory allows."""
    judges: PositiveInt | None = None
    """The most judge processes, among which the slots and the live runs are divided."""

    def shares(self) -> list[Share]:
        """One for each judge. The first ones get whatever is left over."""
        slots, live_runs = self.slot_count, self.live_run_count
        wanted = self.judges or math.ceil(min(slots, host.core_count()) / CORES_PER_JUDGE)
        count = min(wanted, slots, live_runs)
        return [
            Share(slots=len(range(at, slots, count)), live_runs=len(range(at, live_runs, count))) for at in range(count)
        ]

    @property
    def slot_count(self) -> int:
        return self.slots or min(host.core_count(), self.live_run_count)

    @property
    def live_run_count(self) -> int:
        """A quarter of the memory is left for the server, the judges and their templates."""
        return self.live_runs or max(host.memory_bytes() * 3 // 4 // self.run_bytes, self.slots or 1)

    @property
    def run_bytes(self) -> int:
        """A run has two sandboxes, and each may use its whole budget."""
        return 2 * self.memory_mib << 20
