"""Replaces pygame's timers, and marks frames as the game takes from its event queue."""

from __future__ import annotations

import sys
from collections.abc import Callable, Hashable
from typing import Any

from .clock import GameClock
from .library import pygame
from .loop import Loop


class Timers:
    """Events that are posted again and again, by the game's clock."""

    def __init__(self, clock: GameClock) -> None:
        self._clock = clock
        self._running: dict[Hashable, tuple[int, int, int, Any]] = {}

    def start(self, name: Hashable, event: Any, first_ms: int, period_ms: int, posts: int) -> None:
        """With 0 `posts`, it never stops."""
        self._running[name] = (self._clock.now_ms + first_ms, period_ms, posts, event)

    def stop(self, name: Hashable) -> None:
        self._running.pop(name, None)

    def set_timer(self, event: Any, millis: int, loops: int = 0) -> None:
        event = pygame.event.Event(event) if isinstance(event, int) else event
        self.stop(event.type)
        if int(millis) > 0:
            self.start(event.type, event, int(millis), int(millis), loops)

    def post_due(self) -> None:
        while self._running:
            name = min(self._running, key=lambda it: self._running[it][0])
            due_ms, period_ms, posts, event = self._running[name]
            if due_ms > self._clock.now_ms:
                return
            pygame.event.post(event)
            self._running[name] = (due_ms + period_ms, period_ms, posts - 1, event)
            if posts == 1:
                self.stop(name)


def replace_event_queue(clock: GameClock, loop: Loop, timers: Timers) -> None:
    take_one = pygame.event.poll

    def polling(take: Callable[..., Any]) -> Callable[..., Any]:
        def poll(*arguments: Any, **options: Any) -> Any:
            caller = sys._getframe(1)
            call_site = (caller.f_code, caller.f_lasti)
            loop.on_poll(call_site)
            timers.post_due()
            taken = take(*arguments, **options)
            if not taken:
                loop.on_empty_poll(call_site)
            return taken

        return poll

    def wait(timeout: int = 0) -> Any:
        loop.on_poll(wait)
        until_ms = clock.now_ms + timeout
        while True:
            timers.post_due()
            event = take_one()
            if event or (timeout > 0 and clock.now_ms >= until_ms):
                return event
            loop.end_frame()

    for name in ("get", "peek", "poll", "pump"):
        setattr(pygame.event, name, polling(getattr(pygame.event, name)))
    pygame.event.wait = wait
    pygame.time.set_timer = timers.set_timer
