"""Lets pickles of release 0.1 find the modules that they name."""

import importlib
import sys
from types import ModuleType

_NEW_HOMES = {
    "_arena": "_learning.arena",
    "_policy": "_scenarios.policy",
    "_retake": "_episodes.replay",
    "_run": "_episodes.run",
    "_scenario": "_scenarios.scenario",
    "_terrain": "_inputs.terrain",
    "_train": "_learning.train",
    "_tune": "_tuning.tune",
}
_NEW_NAMES = {"Retake": "EpisodeReplay"}


class _OldModule(ModuleType):
    def __getattr__(self, name: str) -> object:
        if name.startswith("__"):  # Tools that inspect every module must not import the new one.
            raise AttributeError(name)
        home = importlib.import_module(f"feelbench.{_NEW_HOMES[self.__name__.partition('.')[2]]}")
        return getattr(home, _NEW_NAMES.get(name, name))


def alias_old_modules() -> None:
    for name in _NEW_HOMES:
        sys.modules[f"feelbench.{name}"] = _OldModule(f"feelbench.{name}")
