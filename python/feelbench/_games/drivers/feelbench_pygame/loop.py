"""Tells where one frame ends and the next begins, since a pygame game has a loop of its own."""

from __future__ import annotations

import threading
from collections.abc import Callable, Hashable

_FLIPS_WITHOUT_INPUT = 3
"""A frame may flip twice, but a loop that flips so often without polling is an animation."""
_POLLS_WITHOUT_FLIP = 100
"""A frame may poll in each of its steps, but a loop that polls so often has stopped drawing."""


class Loop:
    """A frame ends when the game has polled and flipped, and next asks for time or input.

    In a loop that does not do both, it ends when a tick or an empty poll comes round again.
    """

    def __init__(self, next_frame: Callable[[], None]) -> None:
        self._next_frame = next_frame
        self._has_started = self._has_polled = self._was_drawing = False
        self._flips = 0
        self._ticked: set[object] = set()
        self._empty_polls: dict[Hashable, int] = {}

    def end_frame(self) -> None:
        if not is_main_thread():
            return
        self._was_drawing, self._has_started = self._flips > 0, True
        self._flips, self._has_polled = 0, False
        self._ticked.clear()
        self._empty_polls.clear()
        self._next_frame()

    def on_flip(self) -> None:
        self._flips += 1

    def on_read(self) -> None:
        if self._flips >= (1 if self._has_polled else _FLIPS_WITHOUT_INPUT):
            self.end_frame()

    def on_sleep(self) -> None:
        if self._empty_polls and is_main_thread():
            self._was_drawing = False  # Steps do not sleep, so another poll is a wait for input.
        if self._flips >= _FLIPS_WITHOUT_INPUT:
            self.end_frame()

    def on_tick(self, clock: object) -> None:
        if clock in self._ticked or not self._has_started:
            self.end_frame()
        self.on_read()
        self._ticked.add(clock)

    def on_poll(self, call_site: Hashable) -> None:
        most_empty_polls = _POLLS_WITHOUT_FLIP if self._was_drawing else 1
        if self._empty_polls.get(call_site, 0) >= most_empty_polls or not self._has_started:
            self.end_frame()
        self.on_read()
        self._has_polled = True

    def on_empty_poll(self, call_site: Hashable) -> None:
        self._empty_polls[call_site] = self._empty_polls.get(call_site, 0) + 1


def is_main_thread() -> bool:
    return threading.current_thread() is threading.main_thread()
