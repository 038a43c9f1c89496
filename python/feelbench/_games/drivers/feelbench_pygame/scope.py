"""The names that a watch sees."""

from __future__ import annotations

import dis
import functools
import os
import sys
from collections.abc import Iterator, Mapping
from types import FrameType, ModuleType
from typing import Any

ROOT = os.environ["FEELBENCH_ROOT"] + os.sep


def is_of_game(frame: FrameType) -> bool:
    return frame.f_code.co_filename.startswith(ROOT)


def _running_frames() -> Iterator[FrameType]:
    """The game's own, the innermost first."""
    frame: FrameType | None = sys._getframe()
    while frame:
        if is_of_game(frame):
            yield frame
        frame = frame.f_back


def _running_locals() -> Iterator[Mapping[str, Any]]:
    return (it.f_locals for it in _running_frames() if it.f_code.co_name != "<module>")


def loop_variables() -> set[str]:
    """Of the `for` loops in the running code. Each stands for one thing after another."""
    names = set()
    for frame in _running_frames():
        is_target = False
        for step in dis.get_instructions(frame.f_code):
            is_store = step.opname.startswith("STORE_")
            if is_target and is_store:
                # Python 3.13 joins two steps, and gives both of their names.
                names.add(step.argval[0] if isinstance(step.argval, tuple) else step.argval)
            is_target &= is_store or step.opname in ("UNPACK_SEQUENCE", "EXTENDED_ARG")
            is_target |= step.opname == "FOR_ITER"
    return names


@functools.lru_cache(maxsize=1)
def _modules_among(_imported_count: int) -> dict[str, ModuleType]:
    """The game's own, with `__main__` first."""
    names = sorted(sys.modules, key=lambda it: (it != "__main__", it))
    modules = {it: sys.modules[it] for it in names if isinstance(sys.modules[it], ModuleType)}
    return {name: it for name, it in modules.items() if is_game_module(it)}


def is_game_module(module: ModuleType | None) -> bool:
    return module is not None and str(vars(module).get("__file__")).startswith(ROOT)


def _namespaces() -> Iterator[Mapping[str, Any]]:
    yield from _running_locals()
    modules = _modules_among(len(sys.modules))
    yield from map(vars, modules.values())
    yield modules


def _self_of(class_name: str) -> Any:
    for names in _running_locals():
        if type(names.get("self")).__name__ == class_name:
            return names["self"]
    raise LookupError(f"no method of {class_name} is running")


class Scope(dict):  # type: ignore[type-arg]
    """Serves as a watch's globals, so that a comprehension in it sees the same names."""

    def __init__(self) -> None:
        super().__init__(self_of=_self_of, module_of=sys.modules.__getitem__)

    def __missing__(self, name: str) -> Any:
        for names in _namespaces():
            if name in names:
                return names[name]
        raise KeyError(name)


def variables() -> Iterator[tuple[str, Any]]:
    """Each that a watch can reach, by the expression that reads it."""
    taken: set[str] = set()
    for names in _running_locals():
        for name, value in list(names.items()):
            if name not in taken:
                yield name, value
            elif name == "self":
                yield f"self_of({type(value).__name__!r})", value
        taken.update(names)
    for module_name, module in _modules_among(len(sys.modules)).items():
        for name, value in list(vars(module).items()):
            yield f"module_of({module_name!r}).{name}" if name in taken else name, value
        taken.update(vars(module))
