"""How each kind of chart looks. The page shows the title, so the image leaves it out."""

import io
import math
from collections.abc import Sequence
from typing import Any

import matplotlib as mpl
import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.collections import PatchCollection
from matplotlib.colors import LinearSegmentedColormap, Normalize
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Rectangle
from matplotlib.ticker import MaxNLocator
from PIL import Image

from app.charts.axes import Numbers, legend, log_scale, name_columns, short
from app.charts.palettes import PALETTES, Palette, style
from app.charts.renderer import Theme
from grader.charts import Bars, Chart, Heatmap, Lines, Points

# Matplotlib's ticks and margins overflow near the ends of float64.
LARGEST = 1e100
MOST_DOTS = 12
MOST_WRITTEN_CELLS = 64
MOST_WRITTEN_COLUMNS = 10
# Shapes tell series apart for a reader who cannot tell their colours apart.
MARKERS = "o^sDvP"

# All figures take turns on one canvas, which keeps its pixel buffer and matplotlib's measurements of text.
_CANVAS = FigureCanvasAgg(Figure())


def draw(chart: Chart, theme: Theme) -> bytes:
    palette = PALETTES[theme]
    with mpl.rc_context(style(palette)):
        figure = Figure(figsize=(4.8, 3.2), dpi=175, layout="constrained")
        _CANVAS.figure = figure
        figure.set_canvas(_CANVAS)
        axes = figure.add_subplot(xlabel=chart.x_label, ylabel=chart.y_label)
        match chart:
            case Lines():
                _lines(axes, chart, palette)
            case Bars():
                _bars(axes, chart, palette)
            case Points():
                _points(axes, chart, palette)
            case Heatmap():
                _heatmap(axes, chart, palette)
        # `savefig` would lay the figure out twice.
        pixels, size = _CANVAS.print_to_buffer()  # type: ignore[no-untyped-call]
    png = io.BytesIO()
    Image.frombuffer("RGBA", size, pixels).convert("RGB").save(png, "PNG", compress_level=2)
    return png.getvalue()


def _lines(axes: Axes, chart: Lines, palette: Palette) -> None:
    longest = max((len(series.values) for series in chart.series), default=0)
    steps = _numbers(range(longest) if chart.x is None else chart.x[:longest])
    curves = [_numbers(series.values[: len(steps)]) for series in chart.series]
    if not (chart.log_x and log_scale(axes, axes.xaxis, [steps])):
        axes.xaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10], integer=bool((steps % 1 == 0).all())))
    if not (chart.log_y and log_scale(axes, axes.yaxis, curves)):
        axes.locator_params(axis="y", nbins=5)
    # A curve that turns to NaN must be seen to stop short of the last step.
    axes.update_datalim(np.column_stack([steps, np.ones_like(steps)]), updatey=False)
    handles: list[Artist] = []
    labels = []
    for index, (series, y) in enumerate(zip(chart.series, curves, strict=True)):
        known = np.pad(np.isfinite(y), 1)
        # A short curve gets a dot at each point. A long one gets a dot only between two gaps, where no line is drawn.
        dotted = known[1:-1] if known.sum() <= MOST_DOTS else known[1:-1] & ~known[:-2] & ~known[2:]
        handles += axes.plot(
            steps[: len(y)],
            y,
            color=palette.colour(index),
            # Short dashes, drawn on top, keep both in sight where the two agree.
            linestyle=(0, (2, 3)) if series.dashed else "-",
            linewidth=2.2,
            zorder=3 if series.dashed else 2,
            marker=MARKERS[index % len(MARKERS)] if dotted.any() else "",
            markevery=dotted.tolist() or None,
            markersize=4.5,
        )
        labels.append(series.label if known.any() else f"{short(series.label, 30)} (not finite)")
    axes.grid(axis="y")
    legend(axes, handles, labels)


def _bars(axes: Axes, chart: Bars, palette: Palette) -> None:
    width = 0.8 / max(1, len(chart.series))
    rows = [_numbers(series.values[: len(chart.groups)]) for series in chart.series]
    logarithmic = chart.log_y and log_scale(axes, axes.yaxis, rows)
    handles: list[Artist] = []
    for index, (series, heights) in enumerate(zip(chart.series, rows, strict=True)):
        colour = palette.colour(index)
        look: dict[str, Any] = {"facecolor": "none" if series.dashed else colour, "edgecolor": colour}
        places = np.arange(len(heights)) - 0.4 + (index + 0.5) * width
        # Above the axis's own line, so that a bar of no height shows as a dash.
        axes.bar(places, heights, 0.88 * width, **look, zorder=3)
        handles.append(Rectangle((0, 0), 1, 1, **look))
        # A missing bar would look like a zero.
        for place in places[np.isnan(heights)]:
            axes.text(place, 0.02, "n/a", color=colour, ha="center", rotation=90, transform=axes.get_xaxis_transform())
    axes.set_xlim(-0.5, max(1, len(chart.groups)) - 0.5)
    if not logarithmic:
        axes.locator_params(axis="y", nbins=5)
    elif axes.get_yscale() == "log":
        # Bars rise from a power of ten, far enough down that the shortest can be seen.
        axes.set_ylim(bottom=10 ** np.floor(np.log10(np.nanmin(np.concatenate(rows)) / 2)))
    name_columns(axes, chart.groups)
    axes.grid(axis="y")
    legend(axes, handles, [series.label for series in chart.series])


def _points(axes: Axes, chart: Points, palette: Palette) -> None:
    handles: list[Artist] = []
    labels = []
    drawn = {True: 0, False: 0}
    for cloud in chart.clouds:
        x, y = _numbers(cloud.x[: len(cloud.y)]), _numbers(cloud.y[: len(cloud.x)])
        # Faint clouds are all grey, so they are counted apart: they use up no colour, and differ by marker.
        index = drawn[cloud.faint]
        drawn[cloud.faint] += 1
        look: dict[str, Any] = {
            "color": palette.backdrop if cloud.faint else palette.colour(index),
            "marker": MARKERS[index % len(MARKERS)],
            "markeredgewidth": 0,
            "linestyle": "",
        }
        size = np.clip(45 / math.sqrt(max(1, len(x))), 2.8, 7.5)
        axes.plot(x, y, **look, markersize=size, alpha=0.6 if cloud.faint else 0.85, zorder=1 if cloud.faint else 2)
        handles.append(Line2D([], [], **look, markersize=7))
        known = np.isfinite(x + y)
        # Unlike a gap in a line, a missing point leaves no trace.
        labels.append(cloud.label if known.all() else f"{short(cloud.label, 22)} ({(~known).sum()} not finite)")
    if chart.equal_axes:
        axes.set_aspect("equal", adjustable="datalim")
    axes.locator_params(nbins=5)
    axes.grid()
    legend(axes, handles, labels)


def _heatmap(axes: Axes, chart: Heatmap, palette: Palette) -> None:
    values = np.full((max(1, len(chart.rows)), max(1, len(chart.columns))), np.nan)
    for target, row in zip(values, chart.values, strict=False):
        target[: len(row)] = _numbers(row[: len(target)])
    known = values[np.isfinite(values)]
    mesh = axes.pcolormesh(
        np.arange(values.shape[1] + 1) - 0.5,
        np.arange(values.shape[0] + 1) - 0.5,
        values,
        cmap=LinearSegmentedColormap.from_list("ramp", palette.ramp),
        norm=Normalize(known.min(), known.max()) if known.size else Normalize(0, 1),
        edgecolors=palette.paper,
        linewidth=1,
    )
    axes.invert_yaxis()
    axes.spines[:].set_visible(False)
    axes.set_yticks(range(len(chart.rows)), [short(row) for row in chart.rows])
    name_columns(axes, chart.columns)
    key: dict[str, Artist] = {}
    if values.size <= MOST_WRITTEN_CELLS and values.shape[1] <= MOST_WRITTEN_COLUMNS:
        size = min(10, 76 / values.shape[1], 100 / values.shape[0])
        for (y, x), value in np.ndenumerate(values):
            axes.text(x, y, _cell(value), ha="center", va="center", size=size, in_layout=False)
        key[chart.value_label] = Rectangle((0, 0), 1, 1, color=palette.ramp[-1])
    else:
        # A missing cell would look like the lowest value.
        axes.plot(*np.isnan(values.T).nonzero(), "x", color=palette.ink, alpha=0.4, markersize=3)
        axes.figure.colorbar(mesh, label=chart.value_label, ticks=MaxNLocator(4), pad=0.02)
    if chart.marked:
        look: dict[str, Any] = {"facecolor": "none", "edgecolor": palette.mark, "linewidth": 1.8}
        outlines = [Rectangle((x - 0.45, y - 0.45), 0.9, 0.9) for y, x in chart.marked]
        axes.add_collection(PatchCollection(outlines, **look), autolim=False)
        key[chart.marked_label] = Rectangle((0, 0), 1, 1, **look)
    key.pop("", None)
    legend(axes, list(key.values()), list(key))


def _numbers(values: Sequence[float | None]) -> Numbers:
    numbers = np.array(values, dtype=np.float64)
    return np.asarray(np.sign(numbers) * np.abs(numbers).clip(1 / LARGEST, LARGEST))


def _cell(value: float) -> str:
    if math.isnan(value):
        return "n/a"
    if abs(value) >= 1000:
        return f"{value:.0e}"
    return f"{value:z.{0 if value.is_integer() or abs(value) >= 100 else 2}f}".replace("-", "−")
