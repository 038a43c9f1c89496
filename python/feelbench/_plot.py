"""Draws a metric against a swept parameter, with the engines side by side."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, BinaryIO

import matplotlib as mpl
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import NullLocator, StrMethodFormatter

from feelbench import _native
from feelbench._arguments import text_of
from feelbench._catalogue import describe
from feelbench._quantities import quantities_of

_MARKERS = "ox^+sv1D2*"
"""Hollow and unlike, so that a line still shows where another lies on top of it."""
MOST_SERIES = len(_MARKERS)
_MOST_LABELLED_TICKS = 12


@dataclass(frozen=True)
class Chart:
    """What to draw. `points` has the mean, min and max of `y` by engine, series and x."""

    title: str
    x_label: str
    y_label: str
    legend_title: str
    points: pd.DataFrame


def chart_of(
    table: pd.DataFrame, x: str | None = None, y: str | None = None, by: Sequence[str] = ()
) -> Chart:
    """Picks the columns that the caller left open, and gathers each point's seeds."""
    if table.empty or "engine" not in table:
        raise ValueError("the table has no rows, or no engine column")
    scenario = describe(table["scenario"].iloc[0])
    parameters = [item["name"] for item in scenario["parameters"] if item["name"] in table]
    swept = [name for name in parameters if name != "engine" and table[name].nunique() > 1]
    quantities = quantities_of(table, scenario["metrics"])
    names = list(quantities)
    quantity = quantities[names[0] if y is None else _find("quantity", y, names)]
    by = [_find("parameter", name, parameters) for name in by]
    open_to_x = [name for name in swept if name not in by]
    x = _default_x(table, open_to_x) if x is None else _find("parameter", x, parameters)
    by = by or [name for name in swept if name != x]

    units = {item["name"]: item["unit"] for item in scenario["parameters"]}
    return Chart(
        title=f"{scenario['name']}: {quantity.title}",
        x_label=_with_unit(x, units[x]),
        y_label=_with_unit(quantity.name, quantity.unit),
        legend_title=", ".join(by),
        points=quantity.gather(table, _places(table, x, by)),
    )


def draw(chart: Chart) -> Figure:
    engines = list(chart.points["engine"].unique())
    series = list(chart.points["series"].unique())
    if len(series) > MOST_SERIES:
        raise ValueError(
            f"{chart.legend_title} would make {len(series)} lines, and a plot can have "
            f"{MOST_SERIES}; choose others with --by"
        )
    figure = Figure(figsize=(1.5 + 4.5 * len(engines), 4.2), dpi=130, layout="constrained")
    panels = figure.subplots(1, len(engines), sharex=True, sharey=True, squeeze=False)[0]
    for panel, engine in zip(panels, engines, strict=True):
        _draw_panel(panel, chart.points, engine, series)
        panel.set(title=engine, xlabel=chart.x_label)
        panel.grid(alpha=0.25)
        panel.spines[["top", "right"]].set_visible(False)
    panels[0].set_ylabel(chart.y_label)
    if chart.title:
        figure.suptitle(chart.title)
    if chart.legend_title:
        figure.legend(
            panels[0].lines,
            series,
            title=chart.legend_title,
            loc="outside right center",
            frameon=False,
        )
    return figure


def save(drawn: Callable[[], Figure], out: str | BinaryIO, **options: Any) -> None:
    # A dollar sign in a user's path is text, not the start of a formula.
    with mpl.rc_context({"text.parse_math": False, "axes.formatter.useoffset": False}):
        drawn().savefig(out, **options)


def _find(kind: str, name: str, names: list[str]) -> str:
    return names[_native.find_name(kind, text_of(name), names)]


def _with_unit(name: str, unit: str) -> str:
    return f"{name} ({unit})" if unit else name


def _default_x(table: pd.DataFrame, swept: list[str]) -> str:
    """The parameter with the most values, though numbers enough for a curve come first."""

    def rank(name: str) -> tuple[bool, int, bool]:
        count, is_numeric = table[name].nunique(), table[name].dtype.kind in "if"
        return is_numeric and count > 2, count, is_numeric

    return max(swept, key=rank, default="engine")


def _labels_of(values: "pd.Series[Any]") -> "pd.Series[str]":
    """Files go by their names alone, if those tell them apart."""
    texts = values.map(lambda value: f"{value:.10g}" if isinstance(value, float) else str(value))
    names = texts.str.rpartition("/")[2]
    labels: pd.Series[str] = names if names.nunique() == texts.nunique() else texts
    return labels.replace("", "none")


def _places(table: pd.DataFrame, x: str, by: Sequence[str]) -> pd.DataFrame:
    """Each row's panel, line and position across."""
    labels = pd.Series("", index=table.index)
    for name in by:
        labels += ", " + _labels_of(table[name])
    return pd.DataFrame(
        {
            "engine": table["engine"],
            "series": labels.str.removeprefix(", "),
            "x": table[x] if table[x].dtype.kind in "if" else _labels_of(table[x]),
        }
    )


def _draw_panel(panel: Axes, points: pd.DataFrame, engine: str, series: list[str]) -> None:
    ticks = points["x"].unique()
    is_numeric = points["x"].dtype.kind in "if"
    for index, label in enumerate(series):
        line = points[(points["engine"] == engine) & (points["series"] == label)]
        colour = f"C{index}"
        if is_numeric:
            line = line.sort_values("x")
            marker = _MARKERS[index] if len(series) > 1 else "."
            panel.plot(line["x"], line["mean"], marker=marker, ms=5, mfc="none", color=colour)
            panel.fill_between(line["x"], line["min"], line["max"], color=colour, alpha=0.2, lw=0)
        else:
            nudge = 0.6 * ((index + 0.5) / len(series) - 0.5)
            places = pd.Index(ticks).get_indexer(pd.Index(line["x"])) + nudge
            panel.plot(places, line["mean"], "o", color=colour)
            panel.vlines(places, line["min"], line["max"], color=colour, alpha=0.4, lw=4)
    if is_numeric:
        _mark_numbers(panel, np.sort(ticks))
    else:
        is_crowded = sum(map(len, ticks)) > 45
        slant = {"rotation": 30, "ha": "right"} if is_crowded else {}
        panel.set_xticks(range(len(ticks)), ticks, minor=False, **slant)
        panel.set_xlim(-0.5, len(ticks) - 0.5)


def _mark_numbers(panel: Axes, values: "np.ndarray[Any, Any]") -> None:
    """Rates that double from one to the next read best on a logarithmic axis."""
    gaps = np.diff(values)
    if len(values) > 2 and values[0] > 0 and gaps[-1] > 3 * gaps[0]:
        panel.set_xscale("log")
        panel.xaxis.set_minor_locator(NullLocator())
        panel.xaxis.set_major_formatter(StrMethodFormatter("{x:g}"))
        panel.set_xticks(values[:: 1 + len(values) // _MOST_LABELLED_TICKS])
