"""Measures how game controls feel across physics engines and frame rates.

Bad input raises `ValueError`, or the fitting `OSError`, with the command line's message.
"""

import importlib as _importlib
import typing as _typing

from feelbench import _native, controllers
from feelbench._envs.ids import register_builtin as _register_builtin
from feelbench._moved import alias_old_modules as _alias_old_modules

if _typing.TYPE_CHECKING:
    from feelbench import benchmark
    from feelbench._audit.audit import audit
    from feelbench._core.engines import engines
    from feelbench._envs.adapters import parallel_env, sb3_env
    from feelbench._envs.env import Env
    from feelbench._envs.match import MatchEnv
    from feelbench._envs.minari import to_minari
    from feelbench._envs.vector import VectorEnv
    from feelbench._episodes.run import Result, run
    from feelbench._episodes.sweep import ExpectationError, sweep
    from feelbench._inputs.captures import load_frame_times
    from feelbench._inputs.strokes import fit_stroke, slice_hits
    from feelbench._inputs.terrain import Ground, load_heightmap, normal_map, sample_arena
    from feelbench._learning.arena import Standings, arena
    from feelbench._learning.train import Training, train
    from feelbench._native import Canvas, Frame, Joint, Part, World
    from feelbench._plots.plot import plot
    from feelbench._report.report import report
    from feelbench._scenarios.catalogue import describe, scenarios
    from feelbench._scenarios.jump_law import JumpLaw
    from feelbench._scenarios.moments import FrameStart, Step
    from feelbench._scenarios.policy import Policy, load_policy
    from feelbench._scenarios.scenario import Scenario, Seat, metric, parameter
    from feelbench._tables.compare import compare
    from feelbench._tables.reading import load_results
    from feelbench._tuning.sensitivity import sensitivity
    from feelbench._tuning.tune import Tuning, tune

__version__: str = _native.VERSION

__all__ = [
    "Canvas",
    "Env",
    "ExpectationError",
    "Frame",
    "FrameStart",
    "Ground",
    "Joint",
    "JumpLaw",
    "MatchEnv",
    "Part",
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
    "audit",
    "benchmark",
    "compare",
    "controllers",
    "describe",
    "engines",
    "fit_stroke",
    "load_frame_times",
    "load_heightmap",
    "load_policy",
    "load_results",
    "metric",
    "normal_map",
    "parallel_env",
    "parameter",
    "plot",
    "report",
    "run",
    "sample_arena",
    "sb3_env",
    "scenarios",
    "sensitivity",
    "slice_hits",
    "sweep",
    "to_minari",
    "train",
    "tune",
]

# Each is imported when it is first used, since pandas and Matplotlib take most of a second.
_NAMES_BY_MODULE = {
    "_audit.audit": "audit",
    "_core.engines": "engines",
    "_envs.adapters": "parallel_env sb3_env",
    "_envs.env": "Env",
    "_envs.match": "MatchEnv",
    "_envs.minari": "to_minari",
    "_envs.vector": "VectorEnv",
    "_episodes.run": "Result run",
    "_episodes.sweep": "ExpectationError sweep",
    "_inputs.captures": "load_frame_times",
    "_inputs.strokes": "fit_stroke slice_hits",
    "_inputs.terrain": "Ground load_heightmap normal_map sample_arena",
    "_learning.arena": "Standings arena",
    "_learning.train": "Training train",
    "_native": "Canvas Frame Joint Part World",
    "_plots.plot": "plot",
    "_report.report": "report",
    "_scenarios.catalogue": "describe scenarios",
    "_scenarios.jump_law": "JumpLaw",
    "_scenarios.moments": "FrameStart Step",
    "_scenarios.policy": "Policy load_policy",
    "_scenarios.scenario": "Scenario Seat metric parameter",
    "_tables.compare": "compare",
    "_tables.reading": "load_results",
    "_tuning.sensitivity": "sensitivity",
    "_tuning.tune": "Tuning tune",
}

if not _typing.TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name == "benchmark":
            return _importlib.import_module("feelbench.benchmark")
        for module, names in _NAMES_BY_MODULE.items():
            if name in names.split():
                globals()[name] = getattr(_importlib.import_module(f"feelbench.{module}"), name)
                return globals()[name]
        raise AttributeError(f"module 'feelbench' has no attribute {name!r}", name=name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})


_register_builtin()
_alias_old_modules()
