"""`make bench`, or `make bench ARGS="verdict load"`. Prints the rows of the table in docs/performance.md."""

import argparse
import importlib

from benchmarks.timing import Row

BENCHMARKS = [
    "verdict",
    "lines",
    "load",
    "crowd",
    "exercises",
    "catalog",
    "page",
    "api",
    "commands",
    "classes",
    "regrading",
    "lti",
    "storage",
    "cluster",
    "soak",
]


def main() -> None:
    parser = argparse.ArgumentParser(prog="make bench")
    parser.add_argument("names", nargs="*", help=f"any of {', '.join(BENCHMARKS)}; by default, all")
    names = parser.parse_args().names or BENCHMARKS
    if unknown := set(names) - set(BENCHMARKS):
        parser.error(f"there is no benchmark {unknown.pop()}")
    print("| benchmark | what | measured | beside | ratio |\n| --- | --- | ---: | --- | ---: |")
    for name in names:
        for row in importlib.import_module(f"benchmarks.{name}").measure():
            print(f"| `{name}` | {row.what} | {_amount(row.value, row.unit)} | {_comparison(row)} |", flush=True)


def _comparison(row: Row) -> str:
    if row.baseline is None:
        return " | "
    ratio = row.value / row.baseline
    shown = f"1/{1 / ratio:.0f}" if ratio < 0.1 else f"{ratio:.2f}" if ratio < 10 else f"{ratio:.1f}"
    return f"{row.against}: {_amount(row.baseline, row.unit)} | {shown}"


def _amount(value: float, unit: str) -> str:
    if unit == "s" and value < 1:
        value, unit = value * 1000, "ms"
    return f"{value:,.0f} {unit}".strip() if value >= 100 else f"{value:.3g} {unit}".strip()


if __name__ == "__main__":
    main()
