"""Measures how game controls feel across physics engines and frame rates.

Bad input raises `ValueError`, or the fitting `OSError`, with the command line's message.
"""

from feelbench import _native
from feelbench._captures import load_frame_times
from feelbench._catalogue import describe, scenarios
from feelbench._results import load_results
from feelbench._run import Result, run
from feelbench._sweep import sweep

__version__: str = _native.VERSION

__all__ = ["Result", "describe", "load_frame_times", "load_results", "run", "scenarios", "sweep"]
