"""An audit as one HTML page."""

import functools
import shlex
from collections.abc import Iterator, Mapping, Sequence

import matplotlib as mpl
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from feelbench._audit.causes import CAUSES
from feelbench._audit.findings import Finding, Overlay
from feelbench._audit.wording import amount, sentence, standing, verdict
from feelbench._report.as_html import html_of
from feelbench._report.document import Block, Cell, Code, Heading, Picture, Table, Text

MOST_PICTURES = 60
_MOST_POINTS = 3000
_MOST_MARKED = 130
_CLOSE_UP_S = 0.15


def page_of(
    name: str, findings: Sequence[Finding], units: Mapping[str, str], command: Sequence[str]
) -> bytes:
    """`command` repeats the whole audit."""
    blocks: list[Block] = [
        Text(verdict(findings), "bad" if any(it.fails for it in findings) else "good"),
        Code(shlex.join(command)),
    ]
    # What has a cause comes first, and then what moves enough to be worth seeing.
    ranked = sorted(findings, key=lambda it: (not it.fails, not it.cause, -np.nan_to_num(it.share)))
    told = [it for it in ranked if it.cause or np.ptp(np.nan_to_num(it.overlays[-1].path.values))]
    anchors = {id(it): f"row{index}" for index, it in enumerate(told[:MOST_PICTURES])}
    header = ("Move", "Signal", "Cause", "Widest in", "Gap", "Share of range", "Parts at")
    blocks.append(Table(header, [_row(it, units, anchors.get(id(it), "")) for it in ranked]))
    for finding in told[:MOST_PICTURES]:
        blocks += _section(finding, units.get(finding.signal, ""), anchors[id(finding)])
        blocks += [Code(shlex.join([*command, f"--move={finding.move}"]))] * bool(finding.cause)
    return html_of(f"Audit of {name}", blocks).encode(errors="replace")


def _row(finding: Finding, units: Mapping[str, str], anchor: str) -> list[Cell]:
    tone = "bad" if finding.fails else "mixed" if finding.cause else "good"
    remark = f" ({standing(finding)})" * (not finding.fails)
    is_measured = not np.isnan(finding.gap)
    return [
        Text(finding.move, anchor=anchor),
        finding.signal,
        Text(finding.cause + remark if finding.cause else "none", tone),
        finding.condition * bool(finding.gap),
        amount(finding.gap, units[finding.signal]) if is_measured else "",
        f"{finding.share:.1%}" * is_measured,
        f"{finding.first_parts_s:.2f} s" * (not np.isnan(finding.first_parts_s)),
    ]


def _section(finding: Finding, unit: str, anchor: str) -> Iterator[Block]:
    subject = ", ".join(filter(None, [finding.move, finding.signal]))
    yield Heading(3, f"{subject}: {finding.cause or 'nothing found'}", anchor)
    text, _, log = sentence(finding, unit).partition("\n")
    yield Text(text if log else f"{text}.")
    if log:
        yield Code(log)
    if finding.cause in CAUSES:
        yield Text(f"The usual cure: {CAUSES[finding.cause].cure}")
    if finding.overlays:
        yield Picture(functools.partial(picture_of, finding, unit), f"{finding.signal} over time")


def picture_of(finding: Finding, unit: str) -> Figure:
    """The whole move, and beside it the moment at which the paths part."""
    figure = Figure(figsize=(9.5, 3), layout="constrained")
    parts_s = finding.first_parts_s
    widths = (2, 1) if finding.cause else (1,)
    whole, *close_up = figure.subplots(1, len(widths), squeeze=False, width_ratios=widths)[0]
    _plot(whole, finding.overlays, (0, np.inf))
    whole.set_ylabel(finding.signal + f" ({unit})" * bool(unit))
    for panel in close_up:
        _plot(panel, finding.overlays, (parts_s - _CLOSE_UP_S, parts_s + _CLOSE_UP_S))
        panel.set_title(f"Around {parts_s:.2f} s, a dot for each frame", fontsize="medium")
        for marked in (whole, panel):
            marked.axvline(parts_s, color="grey", linestyle=":")
    figure.legend(*whole.get_legend_handles_labels(), loc="outside right upper", frameon=False)
    return figure


def _plot(panel: Axes, overlays: Sequence[Overlay], span_s: tuple[float, float]) -> None:
    colours = mpl.colormaps["plasma"](np.linspace(0.8, 0.1, len(overlays) - 1))
    for (label, (times_s, values)), colour in zip(overlays, [*colours, "black"], strict=True):
        shown = np.flatnonzero((times_s >= span_s[0]) & (times_s <= span_s[1]))
        shown = shown[:: 1 + len(shown) // _MOST_POINTS]
        marker = "." if np.isfinite(span_s[1]) and len(shown) < _MOST_MARKED else ""
        panel.plot(times_s[shown], values[shown], label=f" {label}", c=colour, marker=marker, ms=4)
    panel.set_xlabel("time (s)")
    panel.spines[["top", "right"]].set_visible(False)
