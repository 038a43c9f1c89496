"""Measures how game controls feel across physics engines and frame rates.

Bad input raises `ValueError`, or the fitting `OSError`, with the command line's message.
"""

from feelbench import _native
from feelbench._captures import load_frame_times
from feelbench._catalogue import describe, scenarios
from feelbench._results import load_results
from feelbench._run import Result, run
from feelbench._strokes import fit_stroke, slice_hits
from feelbench._sweep import sweep
from feelbench._terrain import Ground, load_heightmap, normal_map, sample_arena

__version__: str = _native.VERSION

__all__ = [
    "Ground",
    "Result",
    "describe",
    "fit_stroke",
    "load_frame_times",
    "load_heightmap",
    "load_results",
    "normal_map",
    "run",
    "sample_arena",
    "scenarios",
    "slice_hits",
    "sweep",
]
