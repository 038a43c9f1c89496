"""Means with their intervals."""

import numpy as np
from numpy.typing import ArrayLike

from feelbench import _native


def estimate(values: ArrayLike) -> dict[str, float]:
    """The `count`, the `mean` and its 95% interval by Student's t, of values other than NaN."""
    numbers = np.asarray(values, np.float64)
    numbers = numbers[~np.isnan(numbers)]
    mean = float(numbers.mean()) if len(numbers) else np.nan
    margin = _native.margin(numbers)
    return {"count": len(numbers), "mean": mean, "ci_low": mean - margin, "ci_high": mean + margin}
