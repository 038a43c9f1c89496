"""The interquartile mean, and the stratified bootstrap that gives it an interval."""

from collections.abc import Sequence
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Scores: TypeAlias = NDArray[np.float64]
DRAWS = 2000


def interquartile_mean(scores: Scores) -> Scores:
    """Along the last axis, less the lowest and the highest quarter.

    A score that a quartile cuts counts in part. Rounding the cut would trim one condition's few
    scores less than all conditions' many, and the two means could not be compared.
    """
    count = scores.shape[-1]
    weights = np.diff(np.linspace(0, 1, count + 1).clip(0.25, 0.75)) * 2
    middle: Scores = (np.sort(scores) * weights).sum(axis=-1)
    return middle


def resampled(scores: Scores, stratum: int) -> Scores:
    """From one task's scores by run, condition and seed, their means by draw, run and condition.

    A draw picks runs and seeds with replacement. A run keeps all its conditions, since they are one
    policy's, and all runs get the same seeds, since those are the same levels.
    """
    runs, _, seeds = scores.shape
    random = np.random.default_rng(stratum)
    shares = random.multinomial(seeds, np.full(seeds, 1 / seeds), DRAWS) / seeds
    means = np.einsum("rcs,ds->drc", scores, shares)
    return np.take_along_axis(means, random.integers(runs, size=(DRAWS, runs, 1)), axis=1)


def pooled(tasks: Sequence[Scores]) -> Scores:
    """The interquartile mean over all runs and conditions of all tasks, for each draw if any."""
    return interquartile_mean(np.concatenate([it.reshape(*it.shape[:-2], -1) for it in tasks], -1))


def interval_of(draws: Scores) -> tuple[float, float]:
    low, high = np.percentile(draws, [2.5, 97.5])
    return float(low), float(high)
