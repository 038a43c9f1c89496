"""Imports pygame without its optional dependencies, which take longer than all the rest."""

from __future__ import annotations

import importlib
import sys
import types
from typing import Any

_SLOW_IMPORTS = ("numpy", "pkg_resources")
_NEEDING_NUMPY = ("surfarray", "sndarray")


class _ImportedOnUse(types.ModuleType):
    def __getattr__(self, name: str) -> Any:
        return getattr(importlib.import_module(self.__name__), name)


def _import_pygame() -> Any:
    modules: dict[str, Any] = sys.modules
    barred = [it for it in _SLOW_IMPORTS if it not in modules]
    modules.update(dict.fromkeys(barred))
    library = importlib.import_module("pygame")
    for name in barred:
        del modules[name]
    for name in _NEEDING_NUMPY:
        setattr(library, name, _ImportedOnUse(f"pygame.{name}"))
    return library


pygame = _import_pygame()
