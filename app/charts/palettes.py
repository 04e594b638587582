"""The colours and type of the charts, in each theme."""

from dataclasses import dataclass
from typing import Any

from app.charts.renderer import Theme


@dataclass(frozen=True)
class Palette:
    paper: str
    ink: str
    grid: str
    series: tuple[str, ...]
    ramp: tuple[str, ...]
    mark: str
    backdrop: str

    def colour(self, index: int) -> str:
        return self.series[index % len(self.series)]


PALETTES: dict[Theme, Palette] = {
    "light": Palette(
        paper="#ffffff",
        ink="#2b303b",
        grid="#e3e5ea",
        series=("#4353d9", "#d9730d", "#0f8a6c", "#c0398f", "#6b7280", "#1593c4"),
        ramp=("#f4f5fe", "#c3c9f7", "#8490ee"),
        mark="#a63c00",
        backdrop="#b4b9c4",
    ),
    "dark": Palette(
        paper="#16181d",
        ink="#e2e5eb",
        grid="#2c303a",
        series=("#98a4ff", "#f5a54a", "#4fd1ae", "#f08ac8", "#a3aab8", "#5cc8f2"),
        ramp=("#1c1f2b", "#2f3777", "#4a58cc"),
        mark="#ffb75e",
        backdrop="#596070",
    ),
}


def style(palette: Palette) -> dict[Any, Any]:
    """Matplotlib's settings."""
    return {
        "text.parse_math": False,
        "font.size": 10.5,
        # Hinting fits letters to pixels, which is slow, and is lost anyway when the page scales the image.
        "text.hinting": "no_hinting",
        "figure.facecolor": palette.paper,
        "axes.facecolor": palette.paper,
        "axes.edgecolor": palette.grid,
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.axisbelow": True,
        # Without a fixed place for the title, matplotlib measures every tick label again, though there is no title.
        "axes.titley": 1,
        "legend.frameon": False,
        "legend.fontsize": 9.5,
        "legend.columnspacing": 1.2,
        "legend.handletextpad": 0.5,
        "grid.color": palette.grid,
        "xtick.major.size": 0,
        "ytick.major.size": 0,
        **dict.fromkeys(("text.color", "axes.labelcolor", "xtick.color", "ytick.color"), palette.ink),
    }
