"""The keyboard and the mouse, both as state to poll and as events."""

from __future__ import annotations

import re
from collections.abc import Callable, Container, Iterable
from typing import Any

from .events import Timers
from .library import pygame
from .loop import Loop

_SCANCODES = 512
_KEYS = {
    **{chr(it): it for it in range(ord("!"), ord("~") + 1)},
    **{
        name[2:].lower().replace("_", ""): key
        for name, key in vars(pygame).items()
        if name.startswith("K_")
    },
    "enter": pygame.K_RETURN,
}
_MODIFIERS = {
    getattr(pygame, f"K_{side}{name}"): getattr(pygame, f"KMOD_{side}{name}")
    for side in "LR"
    for name in ("SHIFT", "CTRL", "ALT")
}
_BUTTONS = {
    "mouse1": pygame.BUTTON_LEFT,
    "mouse2": pygame.BUTTON_RIGHT,
    "mouse3": pygame.BUTTON_MIDDLE,
}
_AXES = {"mouse_x": 0, "mouse_y": 1}


def _post(kind: int, **fields: Any) -> Any:
    event = pygame.event.Event(kind, window=None, **fields)
    pygame.event.post(event)
    return event


class Keyboard:
    def __init__(self, timers: Timers) -> None:
        self._timers = timers
        self._state_type = type(pygame.key.get_pressed())
        # pygame looks a key up by its scancode, so this state gives each key's scancode.
        self._scancodes = self._state_type(range(_SCANCODES))
        self._held: set[int] = set()
        self._pressed: set[int] = set()
        self._released: set[int] = set()
        self._repeat_ms = (0, 0)

    def start_frame(self) -> None:
        self._pressed.clear()
        self._released.clear()

    def set_key(self, name: str, value: float) -> bool:
        """Whether there is such a key. It takes SDL's names too, such as "Left Shift"."""
        key = _KEYS.get(re.sub(r"^([lr])[a-z]+ ", r"\1", name))
        if key is None:
            return False
        if value > 0 and key not in self._held:
            self._press(key)
        elif value <= 0 and key in self._held:
            self._release(key)
        return True

    def replacements(self) -> dict[str, Callable[..., Any]]:
        return {
            "get_pressed": lambda: self._state_of(self._held),
            "get_just_pressed": lambda: self._state_of(self._pressed),
            "get_just_released": lambda: self._state_of(self._released),
            "get_mods": self._modifiers,
            "get_focused": lambda: True,
            "get_repeat": lambda: self._repeat_ms,
            "set_repeat": self._set_repeat,
        }

    def _press(self, key: int) -> None:
        self._held.add(key)
        self._pressed.add(key)
        event = self._post_key(pygame.KEYDOWN, key)
        if event.unicode and event.unicode.isprintable():
            _post(pygame.TEXTINPUT, text=event.unicode)
        if self._repeat_ms[0] > 0:
            self._timers.start(self, event, *self._repeat_ms, posts=0)

    def _release(self, key: int) -> None:
        self._held.remove(key)
        self._released.add(key)
        self._post_key(pygame.KEYUP, key)
        self._timers.stop(self)

    def _post_key(self, kind: int, key: int) -> Any:
        text = chr(key) if key <= ord("~") else ""
        text = text.upper() if self._modifiers() & pygame.KMOD_SHIFT else text
        scancode = self._scancodes[key]
        return _post(kind, key=key, scancode=scancode, mod=self._modifiers(), unicode=text)

    def _state_of(self, keys: Iterable[int]) -> Any:
        state = [False] * _SCANCODES
        for key in keys:
            state[self._scancodes[key]] = True
        return self._state_type(state)

    def _modifiers(self) -> int:
        return sum(_MODIFIERS.get(it, 0) for it in self._held)

    def _set_repeat(self, delay: int = 0, interval: int = 0) -> None:
        self._repeat_ms = (delay, interval or delay)


class Mouse:
    def __init__(self) -> None:
        self._position = self._last_asked = (0, 0)
        self._held: set[int] = set()
        self._pressed: set[int] = set()
        self._released: set[int] = set()

    def start_frame(self) -> None:
        self._pressed.clear()
        self._released.clear()

    def set_key(self, name: str, value: float) -> bool:
        """Whether there is such a button or axis."""
        if name in _BUTTONS:
            self._set_button(_BUTTONS[name], value > 0)
        elif name in _AXES:
            self._move(_AXES[name], value)
        return name in _BUTTONS or name in _AXES

    def replacements(self) -> dict[str, Callable[..., Any]]:
        return {
            "get_pressed": self._held_buttons,
            "get_just_pressed": lambda: _button_state(self._pressed, 5),
            "get_just_released": lambda: _button_state(self._released, 5),
            "get_focused": lambda: True,
            "get_pos": lambda: self._position,
            "get_rel": self._travel,
            "set_pos": self._place,
        }

    def _held_buttons(self, num_buttons: int = 3) -> tuple[bool, ...]:
        return _button_state(self._held, num_buttons)

    def _set_button(self, button: int, is_down: bool) -> None:
        if is_down != (button in self._held):
            self._held ^= {button}
            (self._pressed if is_down else self._released).add(button)
            kind = pygame.MOUSEBUTTONDOWN if is_down else pygame.MOUSEBUTTONUP
            _post(kind, pos=self._position, button=button, touch=False)

    def _move(self, axis: int, share: float) -> None:
        x, y = self._position
        place = int(share * pygame.display.get_window_size()[axis])
        self._position = (x, place) if axis else (place, y)
        travel = (self._position[0] - x, self._position[1] - y)
        buttons = self._held_buttons()
        _post(pygame.MOUSEMOTION, pos=self._position, rel=travel, buttons=buttons, touch=False)

    def _travel(self) -> tuple[int, int]:
        (x, y), self._last_asked = self._last_asked, self._position
        return self._position[0] - x, self._position[1] - y

    def _place(self, *position: Any) -> None:
        x, y = pygame.Vector2(*position)
        self._position = self._last_asked = (int(x), int(y))


def _button_state(buttons: Container[int], count: int) -> tuple[bool, ...]:
    return tuple(it + 1 in buttons for it in range(count))


def replace_polling(module: Any, device: Keyboard | Mouse, loop: Loop) -> None:
    def reading(read: Callable[..., Any]) -> Callable[..., Any]:
        def poll(*arguments: Any, **options: Any) -> Any:
            loop.on_read()
            return read(*arguments, **options)

        return poll

    for name, replacement in device.replacements().items():
        if hasattr(module, name):  # Some are only in pygame-ce.
            setattr(module, name, reading(replacement))
