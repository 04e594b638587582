"""Draws charts in another process, since matplotlib is large, holds the GIL and is not thread-safe."""

import asyncio
from typing import Literal, Self

import anyio
from anyio import to_process
from async_lru import alru_cache

from app.charts import process
from grader.charts import Chart, Lines, Series

MEDIA_TYPE = "image/png"
TIMEOUT_SECONDS = 60

Theme = Literal["light", "dark"]

_WARM_UP = Lines(title="", description="", x_label="x", y_label="y", series=[Series(label="warm", values=[0, 1])])


class Renderer:
    """Keeps one warm drawing process, and the most recently wanted images."""

    def __init__(self, cache_size: int = 256) -> None:
        self._image = alru_cache(cache_size)(self._render)
        self._one_at_a_time = asyncio.Lock()
        self._tasks: set[asyncio.Task[bytes]] = set()

    async def __aenter__(self) -> Self:
        # The first drawing starts the process, and loads fonts and the PNG encoder.
        self.begin(_WARM_UP, "light")
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._image.cache_close()

    async def draw(self, chart: Chart, theme: Theme) -> bytes:
        # Cancelling a drawing kills the process, so a request that is dropped must not cancel it.
        return await asyncio.shield(self.begin(chart, theme))

    def begin(self, chart: Chart, theme: Theme) -> asyncio.Task[bytes]:
        """Starts the drawing, unless it is done or under way."""
        task = asyncio.create_task(self._image(chart.model_dump_json(), theme))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    async def _render(self, chart: str, theme: Theme) -> bytes:
        async with self._one_at_a_time:
            try:
                return await _ask(chart, theme)
            except anyio.BrokenWorkerProcess:
                return await _ask(chart, theme)


async def _ask(chart: str, theme: Theme) -> bytes:
    """anyio reuses its idle process, and starts another if that has died."""
    with anyio.fail_after(TIMEOUT_SECONDS):
        return await to_process.run_sync(process.draw_json, chart, theme, cancellable=True)
