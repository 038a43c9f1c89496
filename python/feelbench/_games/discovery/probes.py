"""Plays a game with one key held and with none, to see which of its numbers respond."""

import dataclasses
import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from feelbench._games.game import Game, GameError
from feelbench._games.playthrough import SETUP_FRAME_S, Playthrough, playthrough

PRESS_S = 0.2
RELEASE_SHARE = 0.6
"""Of a probe's length, at which its key is let go."""

_LISTED_AT_S = (PRESS_S + 0.25, PRESS_S + 0.75)
"""Within the shortest jump, and after the slowest step on a grid."""
_NOISE_MARGIN = 4
_ROUNDING = 1e-6

Array = NDArray[np.float64]
Result = TypeVar("Result")


def frame_at(time_s: float) -> int:
    return round(time_s / SETUP_FRAME_S)


class Response(NamedTuple):
    """One number, frame by frame."""

    expression: str
    idle: Array
    noise: float
    """The widest gap between two idle runs, which is 0 in a game that repeats."""
    held: dict[str, Array]
    """By key."""

    def effects(self) -> dict[str, Array]:
        """How far it is from idle, for each key that moves it."""
        gaps = {key: np.nan_to_num(it - self.idle) for key, it in self.held.items()}
        return {key: it for key, it in gaps.items() if _is_signal(np.abs(it).max(), self.noise)}


class Prober:
    def __init__(self, game: Game, length_s: float, check: Callable[[], None]) -> None:
        self.game, self.length_s, self._check = game, length_s, check

    def changed_numbers(self, keys: Sequence[str]) -> tuple[dict[str, set[str]], set[str]]:
        """The expressions that each key changes, and all that there are."""
        idle, again, held = _with_each(keys, self._listings)
        changed = {
            key: {name for at in zip(idle, again, it, strict=True) for name in _changed(*at)}
            for key, it in held.items()
        }
        return {key: it for key, it in changed.items() if it}, set(idle[0])

    def responses(self, keys: Sequence[str], expressions: Sequence[str]) -> list[Response]:
        idle, again, held = _with_each(keys, lambda key: self.trace(key, expressions))
        noise = np.nan_to_num(np.abs(idle - again)).max(axis=1)
        return [
            Response(name, idle[row], noise[row], {key: it[row] for key, it in held.items()})
            for row, name in enumerate(expressions)
        ]

    def trace(self, key: str, expressions: Sequence[str]) -> Array:
        """A row for each expression, with NaN where it has no finite value."""
        watching = dataclasses.replace(self.game, watch={it: it for it in expressions})
        frames = []
        with playthrough(watching, check=self._check) as playing:
            for frame in range(frame_at(self.length_s)):
                self._play_frame(playing, frame, key)
                frames.append(playing.values)
        return np.where(np.isfinite(frames), frames, np.nan).T

    def _listings(self, key: str) -> list[dict[str, float]]:
        listed_frames, listings = [frame_at(it) for it in _LISTED_AT_S], []
        with playthrough(self.game, check=self._check) as playing:
            for frame in range(listed_frames[-1] + 1):
                self._play_frame(playing, frame, key)
                if frame in listed_frames:
                    listings.append(playing.listing().numbers)
        return listings

    def _play_frame(self, playing: Playthrough, frame: int, key: str) -> None:
        if key and frame in (frame_at(PRESS_S), frame_at(RELEASE_SHARE * self.length_s)):
            playing.set_key(key, frame == frame_at(PRESS_S))
        playing.play_frame(SETUP_FRAME_S)


def _with_each(
    keys: Sequence[str], play: Callable[[str], Result]
) -> tuple[Result, Result, dict[str, Result]]:
    """Plays twice with no key, and once with each. Keys that end the game are left out."""
    pool = ThreadPoolExecutor(os.cpu_count())
    try:
        idle, again = pool.submit(play, ""), pool.submit(play, "")
        runs = {key: pool.submit(play, key) for key in keys}
        return (
            idle.result(),
            again.result(),
            {k: it.result() for k, it in runs.items() if not isinstance(it.exception(), GameError)},
        )
    finally:
        pool.shutdown(cancel_futures=True)


def _changed(idle: dict[str, float], again: dict[str, float], held: dict[str, float]) -> list[str]:
    shared = idle.keys() & again.keys() & held.keys()
    return [it for it in shared if _is_signal(abs(held[it] - idle[it]), abs(again[it] - idle[it]))]


def _is_signal(gap: float, noise: float) -> bool:
    return bool(gap > _NOISE_MARGIN * noise + _ROUNDING)
