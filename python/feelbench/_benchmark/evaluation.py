"""What players earned on the benchmark, and the scores that follow."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
import pandas as pd

from feelbench._benchmark.aggregate import Scores, interval_of, pooled, resampled
from feelbench._benchmark.method import Method
from feelbench._benchmark.protocol import NOMINAL
from feelbench._benchmark.suite import Suite

_LEAST_TO_KEEP = 0.05
"""A share of a smaller nominal score would be noise."""


@dataclass(frozen=True)
class Run:
    """One player on one task."""

    player: str
    hash: str
    returns: dict[str, Scores] = field(default_factory=dict)
    """By condition, one for each seed. NaN is an episode that diverged."""

    @property
    def is_random(self) -> bool:
        """Whether nothing but its name tells it from another player."""
        return self.hash.startswith("random ")


@dataclass(frozen=True)
class Record:
    """All that a result file holds."""

    suite: Suite
    method: Method
    versions: Mapping[str, str]
    episodes: int
    runs: Mapping[str, Sequence[Run]]

    def unplayed(self) -> list[tuple[str, int, str]]:
        """Each task, run and condition that has no returns yet."""
        return [
            (task, index, condition)
            for task, runs in self.runs.items()
            for index, run in enumerate(runs)
            for condition in self.suite.conditions
            if condition not in run.returns
        ]


class Score(NamedTuple):
    value: float
    low: float
    high: float


class Tally:
    """The scores of a record that lacks nothing."""

    def __init__(self, record: Record) -> None:
        self._conditions = list(record.suite.conditions)
        self._means, self._draws = {}, {}
        for stratum, (task, frozen) in enumerate(sorted(record.suite.tasks.items())):
            returns = [[run.returns[it] for it in self._conditions] for run in record.runs[task]]
            scores = frozen.scores_of(np.array(returns))
            self._means[task], self._draws[task] = scores.mean(axis=2), resampled(scores, stratum)

    def over(self, conditions: Sequence[str] = (), tasks: Sequence[str] = ()) -> Score:
        """The interquartile mean over those, or over all."""
        places = [self._conditions.index(it) for it in conditions or self._conditions]
        means, draws = (
            [by_task[it][..., places] for it in tasks or by_task]
            for by_task in (self._means, self._draws)
        )
        return Score(float(pooled(means)), *interval_of(pooled(draws)))


class Evaluation:
    """What `evaluate` found. A partial one has tables, but None for each overall figure."""

    method: Method
    """How the players were made."""
    missing: str
    """What makes it partial, or empty if it is whole."""
    score: float | None = None
    """The interquartile mean over tasks, conditions and training runs."""
    interval: tuple[float, float] | None = None
    """Its 95% interval, by a stratified bootstrap."""
    nominal: float | None = None
    """The same mean, in the condition `nominal` alone."""
    worst: tuple[str, float] | None = None
    """The condition in which that is lowest, and its value there."""
    kept: float | None = None
    """That over the other conditions, as a share of `nominal`, unless that is under 0.05."""

    def __init__(self, record: Record) -> None:
        self._record, self.method, self.missing = record, record.method, _missing_from(record)
        self._tally = None if self.missing else Tally(record)
        if self._tally is not None:
            self._sum_up(self._tally)

    def _sum_up(self, tally: Tally) -> None:
        overall = tally.over()
        self.score, self.interval = overall.value, (overall.low, overall.high)
        each = {it: tally.over([it]).value for it in self._record.suite.conditions}
        self.worst = min(each.items(), key=lambda it: it[1])
        self.nominal = each.pop(NOMINAL)
        if self.nominal >= _LEAST_TO_KEEP:
            self.kept = tally.over([*each]).value / self.nominal

    @property
    def episodes(self) -> pd.DataFrame:
        """A row for each: `task`, `condition`, `run`, `seed`, `return` and `score`."""
        suite, rows = self._record.suite, []
        for task, condition, played in self._cells():
            for run, returns in played.items():
                frozen = suite.tasks[task]
                figures = zip(frozen.counted(returns), frozen.scores_of(returns), strict=True)
                rows += [
                    (task, condition, run, suite.first_seed + i, *it)
                    for i, it in enumerate(figures)
                ]
        return pd.DataFrame(rows, columns=["task", "condition", "run", "seed", "return", "score"])

    @property
    def scores(self) -> pd.DataFrame:
        """A row for each `task` and `condition`: the mean `score` from `ci_low` to `ci_high`, the
        number of `runs`, and that of the episodes that `diverged`."""
        rows = []
        for task, condition, played in self._cells():
            returns = np.array([[it] for it in played.values()])
            scores = self._record.suite.tasks[task].scores_of(returns)
            draws = resampled(scores, 0).mean(axis=(1, 2))
            interval = interval_of(draws) if scores.size > 1 else (math.nan, math.nan)
            rows.append(
                (task, condition, scores.mean(), *interval, len(played), np.isnan(returns).sum())
            )
        names = ["task", "condition", "score", "ci_low", "ci_high", "runs", "diverged"]
        return pd.DataFrame(rows, columns=names)

    def _cells(self) -> Iterator[tuple[str, str, dict[int, Scores]]]:
        for task, runs in self._record.runs.items():
            for name in self._record.suite.conditions:
                if played := {
                    i: it.returns[name] for i, it in enumerate(runs) if name in it.returns
                }:
                    yield task, name, played

    def __repr__(self) -> str:
        if self.score is None or self.interval is None or self.worst is None:
            return f"{self.method.name}: partial, so no score; {self.missing}"
        record = self._record
        low, high = self.interval
        parts = [f"score {self.score:z.3f}" + f" ({low:z.3f} to {high:z.3f})" * (low < high)]
        parts += [f"nominal {self.nominal:z.3f}", "worst {1:z.3f} in {0}".format(*self.worst)]
        parts += [] if self.kept is None else [f"kept {self.kept:.0%}"]
        if record.episodes != record.suite.episodes:
            parts += [f"on {record.episodes} episodes, not the protocol's {record.suite.episodes}"]
        return f"{self.method.name}: {', '.join(parts)}"


def _missing_from(record: Record) -> str:
    if absent := [it for it in record.suite.tasks if not record.runs.get(it)]:
        return f"it has no player for {', '.join(absent)}"
    if left := len(record.unplayed()):
        due = sum(map(len, record.runs.values())) * len(record.suite.conditions)
        return f"it stopped after {due - left} of its {due} runs of a condition"
    if len(counts := {len(it) for it in record.runs.values()}) > 1:
        return f"its tasks have from {min(counts)} to {max(counts)} training runs"
    return ""
