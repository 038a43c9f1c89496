"""A scenario file's expectations, as targets to come close to."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

HOPELESS = 1e6
"""The miss of a target that has no value. It grows with the share of such rows, to lead away."""


@dataclass(frozen=True)
class Target:
    metric: str
    statistic: str
    low: float
    high: float
    outcome: str
    band: float = math.inf
    """How far apart the metric's `min` and `max` are."""

    @property
    def _scale(self) -> float:
        """The width of a range, or else a tenth of the one bound, if its band is as wide."""
        if 0 < self.high - self.low < math.inf:
            return self.high - self.low
        return min(abs(self.low if math.isfinite(self.low) else self.high) / 10 or 1, self.band)

    def worst(self, table: pd.DataFrame, seeds: int) -> float:
        """A mean, median or share is taken at each point, so that none hides in the rest."""
        if self.statistic in ("mean", "median", "share"):
            values = table[self.metric] == self.outcome if self.outcome else table[self.metric]
            points = values.to_numpy(float).reshape(-1, seeds)
            means = np.median(points, axis=1) if self.statistic == "median" else points.mean(axis=1)
            return float(max(means, key=lambda mean: max(self.low - mean, mean - self.high)))
        numbers = table[self.metric].to_numpy(float)
        lowest, highest = float(numbers.min()), float(numbers.max())
        return {"min": lowest, "max": highest, "spread": highest - lowest}[self.statistic]

    def miss(self, table: pd.DataFrame, seeds: int) -> float:
        """How far it is from the target, in its scale. It is 0 only well inside."""
        if broken := (table[self.metric].isna() | (table["status"] == "diverged")).mean():
            return HOPELESS * (1 + broken)
        found = self.worst(table, seeds)
        # A share of 0 or 1, or a bound of 0, may be the very best that there is.
        is_limit = self.statistic == "share" or self.low == self.high or 0 in (self.low, self.high)
        spare = 0 if is_limit else 0.25
        return max(0, max(self.low - found, found - self.high) / self._scale + spare)

    def verdict(self, table: pd.DataFrame, seeds: int) -> dict[str, Any]:
        found = math.nan if self.miss(table, seeds) >= HOPELESS else self.worst(table, seeds)
        name = f"{self.metric} {self.statistic}" + (f" of {self.outcome}" if self.outcome else "")
        passed = self.low <= found <= self.high
        return {
            "target": name,
            "low": self.low,
            "high": self.high,
            "worst": found,
            "passed": passed,
        }


def with_bands(targets: Sequence[Target]) -> list[Target]:
    """Without its band, a `min` could ask for more to spare than a `max` beside it leaves."""
    lows = {it.metric: it.low for it in targets if it.statistic == "min"}
    highs = {it.metric: it.high for it in targets if it.statistic == "max"}
    bands = {
        name: highs[name] - lows[name] for name in lows if highs.get(name, -math.inf) > lows[name]
    }
    return [
        replace(it, band=bands.get(it.metric, math.inf)) if it.statistic in ("min", "max") else it
        for it in targets
    ]
