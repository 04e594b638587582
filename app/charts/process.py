"""What runs in the drawing process. The server imports this module too, so matplotlib is imported only on use."""

import functools
import gc
import os
import signal
from collections.abc import Callable
from typing import TYPE_CHECKING

from pydantic import TypeAdapter

from grader.charts import Chart

if TYPE_CHECKING:
    from app.charts.renderer import Theme


def draw_json(chart: str, theme: "Theme") -> bytes:
    return _prepare()(chart, theme)


@functools.cache
def _prepare() -> Callable[[str, "Theme"], bytes]:
    # Ctrl+C reaches this process too, but the server still needs it for the last requests.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    import matplotlib as mpl

    from app.charts.drawing import draw

    # The operator's own matplotlibrc may ask for TeX, or for another look.
    mpl.rcdefaults()
    charts: TypeAdapter[Chart] = TypeAdapter(Chart)
    gc.freeze()
    return lambda chart, theme: draw(charts.validate_json(chart), theme)
