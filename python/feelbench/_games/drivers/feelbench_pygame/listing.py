"""Finds the numbers that a watch could read."""

from __future__ import annotations

import contextlib
import itertools
import keyword
import numbers
import sys
from collections import deque
from collections.abc import Iterator
from types import ModuleType, SimpleNamespace
from typing import Any

from .library import pygame
from .scope import is_game_module, loop_variables, variables

_MOST_NUMBERS = 10_000
_MOST_ITEMS = 200
_RECTANGLES = (pygame.Rect, getattr(pygame, "FRect", pygame.Rect))
_POINTS = (*_RECTANGLES, pygame.Vector2, pygame.Vector3)
_CONSTANTS = {name: it for name, it in vars(pygame).items() if isinstance(it, int)}


def all_numbers() -> Iterator[tuple[str, float]]:
    return itertools.islice(_walk(), _MOST_NUMBERS)


def _walk() -> Iterator[tuple[str, float]]:
    """An object is listed once, by names if any lead to it, since a place in a list may change."""
    passing = loop_variables()
    # A loop may well reuse the name of the player's `x`, so only objects are left out.
    named = deque(
        (name, value)
        for name, value in variables()
        if _is_own_variable(name, value) and (name not in passing or type(value) in (int, float))
    )
    containers: deque[tuple[str, Any]] = deque()
    seen: dict[int, Any] = {}
    while named or containers:
        if not named:
            with contextlib.suppress(Exception):  # Some sequences refuse to be iterated.
                named.extend(itertools.islice(_items(*containers.popleft()), _MOST_ITEMS))
            continue
        expression, value = named.popleft()
        if issubclass(type(value), numbers.Real):
            if not isinstance(value, bool) and abs(value) < sys.float_info.max:
                yield expression, float(value)
        elif id(value) not in seen:
            seen[id(value)] = value
            with contextlib.suppress(Exception):  # A proxy raises once its object has gone.
                named.extend(_fields(expression, value))
            containers.append((expression, value))


def _is_own_variable(expression: str, value: Any) -> bool:
    name = expression.rpartition(".")[2].partition("(")[0]
    is_from_pygame = name in _CONSTANTS and _CONSTANTS[name] is value
    return not is_from_pygame and name.isidentifier() and not name.startswith("__")


def _fields(expression: str, value: Any) -> Iterator[tuple[str, Any]]:
    if isinstance(value, dict):
        for key, item in itertools.islice(value.items(), _MOST_ITEMS):
            if type(key) is str:
                yield f"{expression}[{key!a}]", item
    for name in _attribute_names(value):
        if name.isidentifier() and not name.startswith("__") and not keyword.iskeyword(name):
            yield f"{expression}.{_public_name(value, name)}", getattr(value, name, None)


def _public_name(value: Any, name: str) -> str:
    """pygame-ce keeps a sprite's `rect` in a private attribute."""
    return "rect" if name == "_Sprite__rect" and isinstance(value, pygame.sprite.Sprite) else name


def _attribute_names(value: Any) -> list[str]:
    kind = type(value)
    own_names = list(getattr(value, "__dict__", ())) if _is_open(value) else []
    if isinstance(value, _POINTS) or kind.__name__ == "Vec2d":
        return ["x", "y", *own_names]
    if isinstance(value, pygame.sprite.GroupSingle):
        return ["sprite"]
    if any(it.__module__ == "pymunk.body" for it in kind.__mro__):
        return ["position", *own_names]
    if _is_game_class(kind):
        return own_names + [name for it in kind.__mro__ for name in vars(it).get("__slots__", ())]
    return own_names


def _is_open(value: Any) -> bool:
    """Whether its attributes may hold the game's state, as a library's objects seldom do."""
    if isinstance(value, ModuleType):
        return False
    if isinstance(value, type):
        return _is_game_class(value)
    return isinstance(value, (pygame.sprite.Sprite, SimpleNamespace)) or _is_game_class(type(value))


def _is_game_class(kind: type) -> bool:
    return is_game_module(sys.modules.get(kind.__module__))


def _items(expression: str, value: Any) -> Iterator[tuple[str, Any]]:
    if isinstance(value, pygame.sprite.AbstractGroup):
        expression, value = f"{expression}.sprites()", value.sprites()
    if isinstance(value, dict):
        yield from ((f"{expression}[{key}]", it) for key, it in value.items() if type(key) is int)
    elif isinstance(value, (list, tuple, deque)) or _is_array(value):
        yield from ((f"{expression}[{index}]", it) for index, it in enumerate(value))


def _is_array(value: Any) -> bool:
    return type(value).__name__ == "ndarray" and value.ndim > 0
