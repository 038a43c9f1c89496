"""Replaces the clocks of pygame and of the standard library."""

from __future__ import annotations

import datetime
import queue
import selectors
import subprocess
import sys
import time
from collections.abc import Callable
from types import SimpleNamespace
from typing import Any

from .clock import GameClock, whole_ms
from .library import pygame
from .loop import Loop, is_main_thread
from .scope import is_of_game

_TICKS_IN_AVERAGE = 10
_STEADY_CLOCKS = ("monotonic", "perf_counter", "process_time")


def replace_pygame_time(clock: GameClock, loop: Loop) -> None:
    def get_ticks() -> int:
        loop.on_read()
        clock.note_read()
        return clock.now_ms

    def delay(milliseconds: int) -> int:
        time.sleep(max(int(milliseconds), 0) / 1000)
        return milliseconds

    pygame.time.get_ticks = get_ticks
    pygame.time.delay = pygame.time.wait = delay
    pygame.time.Clock = pygame.Clock = _clock_class(clock, loop)


def _clock_class(clock: GameClock, loop: Loop) -> type:
    class Clock:
        def __init__(self) -> None:
            self._ticked_s: float | None = None
            self._ticked_ms = self._frame_ms = self._raw_ms = 0
            self._recent_ms: list[int] = []
            self._fps = 0.0

        def tick(self, framerate: float = 0) -> int:
            loop.on_tick(self)
            if self._ticked_s is None:
                self._ticked_s = clock.frame_start_s
                self._ticked_ms = whole_ms(self._ticked_s)
            self._raw_ms = clock.now_ms - self._ticked_ms
            if framerate > 0:
                self._wait_until(self._ticked_s + 1 / framerate)
            self._frame_ms = clock.now_ms - self._ticked_ms
            self._ticked_s, self._ticked_ms = clock.now_s, clock.now_ms
            self._update_fps()
            return self._frame_ms

        tick_busy_loop = tick

        def get_time(self) -> int:
            return self._frame_ms

        def get_rawtime(self) -> int:
            return self._raw_ms

        def get_fps(self) -> float:
            return self._fps

        def _wait_until(self, until_s: float) -> None:
            if is_main_thread():
                clock.wait_for_cap(until_s)
            else:
                time.sleep(max(until_s - clock.now_s, 0))

        def _update_fps(self) -> None:
            self._recent_ms.append(self._frame_ms)
            if len(self._recent_ms) == _TICKS_IN_AVERAGE:
                self._fps = 1000 * _TICKS_IN_AVERAGE / max(sum(self._recent_ms), 1)
                self._recent_ms.clear()

    return Clock


def replace_system_time(clock: GameClock, loop: Loop, epoch_s: float) -> None:
    real_sleep = time.sleep
    # These wait for other processes and threads, which run in real time.
    vars(subprocess).update(time=SimpleNamespace(**vars(time)))
    vars(queue).update(time=time.monotonic)

    def reader(start_s: float, convert: Callable[[float], float]) -> Callable[[], float]:
        def read() -> float:
            # asyncio reads the time between the game's turns, when no watch could see its locals.
            if is_of_game(sys._getframe(1)):
                loop.on_read()
            if is_main_thread():
                clock.note_read()
            return convert(start_s + clock.now_s)

        return read

    def sleep(seconds: float) -> None:
        if is_main_thread():
            loop.on_sleep()
            clock.sleep(seconds)
        else:
            real_sleep(seconds)

    for name, start_s in {"time": epoch_s, **dict.fromkeys(_STEADY_CLOCKS, 0)}.items():
        setattr(time, name, reader(start_s, float))
        setattr(time, f"{name}_ns", reader(start_s, lambda seconds: round(seconds * 1e9)))
    vars(time).update(sleep=sleep)
    _replace_date(loop)
    _replace_asyncio_wait(clock)


def _replace_date(loop: Loop) -> None:
    class GameDatetime(datetime.datetime):
        @classmethod
        def now(cls, tz: datetime.tzinfo | None = None) -> GameDatetime:
            loop.on_read()
            return cls.fromtimestamp(time.time(), tz)

    vars(datetime).update(datetime=GameDatetime)


def _replace_asyncio_wait(clock: GameClock) -> None:
    class Selector(selectors.DefaultSelector):
        def select(self, timeout: float | None = None) -> Any:
            if not timeout or not is_main_thread():
                return super().select(timeout)
            ready = super().select(0)
            clock.sleep(0 if ready else timeout)
            return ready

    vars(selectors).update(DefaultSelector=Selector)
