"""What the kinds of chart share: scales, the names along an axis, and the legend."""

import math
import textwrap
from itertools import accumulate

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.ticker import FixedLocator, FuncFormatter, LogLocator, NullLocator
from numpy.typing import NDArray

Numbers = NDArray[np.float64]

LEGEND_CHARACTERS = 60
MOST_LOG_TICKS = 6


def log_scale(axes: Axes, axis: Axis, numbers: list[Numbers]) -> bool:
    """Makes the axis logarithmic, unless it could then not show every number. Says whether it did."""
    values = np.concatenate([[], *numbers])
    positive = values[values > 0]
    if (values < 0).any() or not positive.size:
        return False
    set_scale = axes.set_xscale if axis is axes.xaxis else axes.set_yscale
    lowest, highest = positive.min(), positive.max()
    if (values == 0).any():
        # Zero takes the place of the tick below the lowest power of ten.
        first, last = math.floor(math.log10(lowest)), math.ceil(math.log10(highest))
        stride = math.ceil((last - first + 1) / (MOST_LOG_TICKS - 1))
        set_scale("symlog", linthresh=10.0**first, linscale=0.9 * stride)
        axis.set_major_locator(FixedLocator([0, *(10.0**power for power in range(first, last + 1, stride))]))
    else:
        set_scale("log")
        axis.set_major_locator(LogLocator(subs=(1, 2, 5) if highest < 100 * lowest else (1,), numticks=MOST_LOG_TICKS))
    axis.set_minor_locator(NullLocator())
    # The default labels use mathtext, which is turned off and would show as raw TeX.
    axis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:g}"))
    return True


def name_columns(axes: Axes, names: list[str]) -> None:
    """Wraps the names into the width of a column, or turns them where a word would not fit."""
    room = max(2, 44 // max(1, len(names)))
    if all(len(word) <= room for name in names for word in name.split()):
        axes.set_xticks(range(len(names)), [textwrap.fill(name, room, max_lines=3, placeholder="…") for name in names])
    else:
        labels = [short(name) for name in names]
        axes.set_xticks(range(len(names)), labels, rotation=55, ha="right", rotation_mode="anchor", size=8)


def legend(axes: Axes, handles: list[Artist], labels: list[str]) -> None:
    if labels:
        labels = [short(label, 44) for label in labels]
        widest_first = sorted((len(label) + 6 for label in labels), reverse=True)
        rows = math.ceil(len(labels) / sum(width <= LEGEND_CHARACTERS for width in accumulate(widest_first)))
        axes.figure.legend(handles, labels, loc="outside upper right", ncols=math.ceil(len(labels) / rows))


def short(label: str, length: int = 20) -> str:
    return label if len(label) <= length else label[: length - 1] + "…"
