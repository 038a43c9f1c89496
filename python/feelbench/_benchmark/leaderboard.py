"""A page that ranks result files."""

import functools
import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from feelbench._benchmark.evaluation import Evaluation, Score, Tally
from feelbench._benchmark.plots import draw_conditions, draw_scores
from feelbench._benchmark.protocol import CONDITIONS, FRAMES, NOMINAL, RUNS, SCENARIOS, TRACKS
from feelbench._benchmark.result_file import load
from feelbench._benchmark.suite import current_suite
from feelbench._core.arguments import StrPath
from feelbench._core.output import output
from feelbench._report.as_html import html_of
from feelbench._report.document import Block, Cell, Heading, Picture, Table, Text

MOST_ENTRIES = 1000
MOST_PLOTTED = 8
_MOST_LETTERS = 32
_TRACK_TITLES = {NOMINAL: "Trained on the nominal clock", "varied": "Trained on varied clocks"}


@dataclass(frozen=True)
class Entry:
    found: Evaluation
    tally: Tally | None
    """Only if it is whole, and of today's suite."""

    @property
    def runs(self) -> int:
        return min(map(len, self.found._record.runs.values()), default=0)

    @property
    def label(self) -> str:
        name, where = self.found.method.name, self.found.method.track
        short = (
            name
            if len(name) <= _MOST_LETTERS
            else name[: _MOST_LETTERS - 1] + "\N{HORIZONTAL ELLIPSIS}"
        )
        return f"{short} ({'not ranked' if self.why_unranked else where})"

    @property
    def why_unranked(self) -> str:
        record, method = self.found._record, self.found.method
        if record.suite != current_suite():
            return f"It is of another suite, whose hash is {record.suite.hash}"
        if self.found.missing:
            return f"Partial: {self.found.missing}"
        if record.episodes != record.suite.episodes:
            return f"It has {record.episodes} episodes in a condition, not {record.suite.episodes}"
        if any(len({run.hash for run in it}) < len(it) for it in record.runs.values()):
            return "Some of its runs are the same player"
        if method.track is None or method.frames is None:
            return "It names no track, or no number of frames"
        return f"It trained for over {FRAMES:,} frames" if method.frames > FRAMES else ""


def leaderboard(
    results: Iterable[Evaluation | StrPath] | Evaluation | StrPath, out: StrPath | None = None
) -> pd.DataFrame:
    """Ranks results within their tracks, and gives a row for each.

    Args:
        results: Result files, folders of them, or what `evaluate` gave.
        out: An HTML file for the page, which holds its own plots.
    """
    given = [results] if isinstance(results, Evaluation | str | os.PathLike) else list(results)
    if out is not None and Path(out).suffix.lower() not in (".html", ".htm"):
        raise ValueError(f"a leaderboard is a page, so its name must end in .html, unlike '{out}'")
    sources = [it for each in given for it in _sources_in(each)]
    entries = entries_of(sources)
    if out is not None:
        with output(out, [it for it in sources if isinstance(it, Path)]) as page:
            page.write(
                html_of("feelbench leaderboard", blocks_of(entries)).encode(errors="replace")
            )
    table = pd.DataFrame(map(_row_of, entries))
    ranks = table[table["unranked"] == ""].groupby("track")["score"].rank("min", ascending=False)
    table.insert(0, "rank", ranks.astype("Int64"))
    return table


def _sources_in(given: Evaluation | StrPath) -> list[Evaluation | Path]:
    if isinstance(given, Evaluation):
        return [given]
    if not Path(given).is_dir():
        return [Path(given)]
    if not (files := sorted(Path(given).glob("*.json"))):
        raise ValueError(f"'{given}' holds no result file, whose name would end in .json")
    return [*files]


def entries_of(sources: Sequence[Evaluation | Path]) -> list[Entry]:
    """The ranked ones first, each from the best."""
    if not 1 <= len(sources) <= MOST_ENTRIES:
        raise ValueError(
            f"a leaderboard takes from 1 to {MOST_ENTRIES} results, not {len(sources)}"
        )
    every = [it if isinstance(it, Evaluation) else load(it) for it in sources]
    entries = [
        Entry(it, it._tally if it._record.suite == current_suite() else None) for it in every
    ]
    return sorted(
        entries, key=lambda it: (bool(it.why_unranked), it.tally is None, -(it.found.score or 0))
    )


def _row_of(entry: Entry) -> dict[str, object]:
    found = entry.found
    low, high = found.interval or (None, None)
    condition, worst = found.worst or (None, None)
    figures = {"score": found.score, "ci_low": low, "ci_high": high, "nominal": found.nominal}
    figures |= {"worst": worst, "kept": found.kept}
    return {
        "method": found.method.name,
        "track": found.method.track,
        "runs": entry.runs,
        **{
            name: float("nan") if it is None or entry.tally is None else it
            for name, it in figures.items()
        },
        "worst_condition": condition,
        "unranked": entry.why_unranked,
    }


def blocks_of(entries: Sequence[Entry]) -> list[Block]:
    suite = current_suite()
    intro = (
        f"Version {suite.version} of the suite, with hash {suite.hash}. A score is 0 for random "
        "input and 1 for the tasks' bots at nominal. Each is an interquartile mean, with its 95% "
        f"interval. With fewer than {RUNS} training runs, an interval understates how much another "
        "training would differ."
    )
    return [Text(intro), *rankings(entries), *_details(entries), *_notes(entries)]


def rankings(entries: Sequence[Entry]) -> Iterator[Block]:
    header = ["Method", "Runs", "Score", "Nominal", "Worst", "Kept"]
    for track in TRACKS:
        if ranked := [
            it for it in entries if not it.why_unranked and it.found.method.track == track
        ]:
            yield Heading(2, _TRACK_TITLES[track])
            yield Table(header, list(map(_cells_of, ranked)))
    if others := [it for it in entries if it.why_unranked]:
        yield Heading(2, "Not ranked")
        yield Table([*header, "Why"], [[*_cells_of(it), it.why_unranked] for it in others])


def _cells_of(entry: Entry) -> list[Cell]:
    found = entry.found
    if entry.tally is None or found.worst is None:
        return [found.method.name, str(entry.runs), "", "", "", ""]
    return [
        found.method.name,
        str(entry.runs),
        score_text(entry.tally.over()),
        score_text(entry.tally.over([NOMINAL])),
        f"{_rounded(found.worst[1])} in {found.worst[0]}",
        "" if found.kept is None else f"{found.kept:.0%}",
    ]


def _details(entries: Sequence[Entry]) -> Iterator[Block]:
    best = [(it.label, it.tally) for it in entries if it.tally][:MOST_PLOTTED]
    if not best:
        return
    names, tallies = zip(*best, strict=True)
    overall = [it.over() for it in tallies]
    by_condition = {name: [it.over([name]) for it in tallies] for name in CONDITIONS}
    yield Heading(2, "Scores")
    yield Picture(functools.partial(draw_scores, names, overall), "Each method's score")
    yield Heading(2, "By condition")
    yield Picture(
        functools.partial(draw_conditions, names, by_condition),
        "Each method's score in each condition",
    )
    yield Heading(2, "By task")
    rows = [
        [name, *(score_text(it.over(tasks=[task])) for it in tallies)]
        for task, name in SCENARIOS.items()
    ]
    yield Table(["Task", *names], rows)


def _notes(entries: Sequence[Entry]) -> Iterator[Block]:
    methods = [it.found.method for it in entries if it.found.method.notes]
    if methods:
        yield Heading(2, "Methods")
        rows = [
            [it.name, "" if it.frames is None else f"{it.frames:,}", it.notes] for it in methods
        ]
        yield Table(["Method", "Frames", "Notes"], rows)


def score_text(score: Score) -> str:
    value, low, high = map(_rounded, score)
    return value + f" ({low}\N{NO-BREAK SPACE}to\N{NO-BREAK SPACE}{high})" * (low != high)


def _rounded(score: float) -> str:
    return f"{round(score, 2) + 0:.2f}".replace("-", "\N{MINUS SIGN}")
