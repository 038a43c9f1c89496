"""Measures how game controls feel across physics engines and frame rates.

Bad input raises `ValueError`, or the fitting `OSError`, with the command line's message.
"""

from feelbench import _env, _native
from feelbench._adapters import parallel_env, sb3_env
from feelbench._arena import Standings, arena
from feelbench._captures import load_frame_times
from feelbench._catalogue import describe, scenarios
from feelbench._compare import compare
from feelbench._env import Env
from feelbench._native import Canvas, World
from feelbench._policy import Policy, load_policy
from feelbench._results import load_results
from feelbench._run import Result, run
from feelbench._scenario import Scenario, Seat, Step, metric, parameter
from feelbench._sensitivity import sensitivity
from feelbench._strokes import fit_stroke, slice_hits
from feelbench._sweep import sweep
from feelbench._terrain import Ground, load_heightmap, normal_map, sample_arena
from feelbench._train import Training, train
from feelbench._tune import Tuning, tune
from feelbench._vector import VectorEnv

__version__: str = _native.VERSION

__all__ = [
    "Canvas",
    "Env",
    "Ground",
    "Policy",
    "Result",
    "Scenario",
    "Seat",
    "Standings",
    "Step",
    "Training",
    "Tuning",
    "VectorEnv",
    "World",
    "arena",
    "compare",
    "describe",
    "fit_stroke",
    "load_frame_times",
    "load_heightmap",
    "load_policy",
    "load_results",
    "metric",
    "normal_map",
    "parallel_env",
    "parameter",
    "run",
    "sample_arena",
    "sb3_env",
    "scenarios",
    "sensitivity",
    "slice_hits",
    "sweep",
    "train",
    "tune",
]

_env.register_builtin()
