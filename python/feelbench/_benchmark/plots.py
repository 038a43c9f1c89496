"""The leaderboard's plots."""

from collections.abc import Mapping, Sequence

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from feelbench._benchmark.evaluation import Score
from feelbench._plots.figures import figure_of

_MARKERS = "osD^vP*X"


def draw_scores(names: Sequence[str], scores: Sequence[Score]) -> Figure:
    figure, panel = _ruled(names, 0.35)
    for place, score in enumerate(scores):
        _mark(panel, [score], [place], place)
    return figure


def draw_conditions(names: Sequence[str], scores: Mapping[str, Sequence[Score]]) -> Figure:
    figure, panel = _ruled(list(scores), 0.14 + 0.06 * len(names))
    marks = []
    for method, own in enumerate(zip(*scores.values(), strict=True)):
        shift = 0.7 * ((method + 0.5) / len(names) - 0.5)
        marks.append(_mark(panel, own, [it + shift for it in range(len(own))], method))
    for row in range(0, len(scores), 2):
        panel.axhspan(row - 0.5, row + 0.5, color="0.95", zorder=0)
    figure.legend(marks, names, loc="outside upper center", ncols=2, frameon=False)
    return figure


def _ruled(rows: Sequence[str], row_in: float) -> tuple[Figure, Axes]:
    figure = figure_of(Figure, (7.5, 1 + row_in * len(rows)))
    panel = figure.subplots()
    panel.set_yticks(range(len(rows)), rows)
    panel.set_ylim(len(rows) - 0.5, -0.5)
    panel.set_xlabel("Score: 0 is random input, and 1 the bots at nominal")
    for score in (0, 1):
        panel.axvline(score, color="grey", lw=0.7)
    return figure, panel


def _mark(panel: Axes, scores: Sequence[Score], rows: Sequence[float], method: int) -> Line2D:
    values, lows, highs = zip(*scores, strict=True)
    panel.hlines(rows, lows, highs, color=f"C{method}")
    return panel.plot(values, rows, _MARKERS[method], color=f"C{method}", markersize=4.5)[0]
