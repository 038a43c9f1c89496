"""The clocks that a move is played under."""

import itertools
import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from feelbench._games.game import Event
from feelbench._games.moves import Move

Floats: TypeAlias = NDArray[np.float64]

RATES = (20.0, 30.0, 60.0, 120.0, 240.0)
JITTER = 0.3
STALL_S = 0.1
LEAD_IN_S = 0.018
"""Every clock's first frame, before the move. Being no round number, it keeps the instants of
input away from those at which a fixed step falls due, where rounding would decide the step."""

_BETWEEN_STALLS_S = 0.3
_FINEST_GRID_S, _COARSEST_GRID_S = 0.1, 0.25
_SAME_INSTANT_S = 1e-9


@dataclass(frozen=True, eq=False)
class Take:
    """One playing of a move."""

    condition: str
    frames_s: Floats
    """The lead-in, and then the move's."""
    script: tuple[Event, ...]
    """Its times count from the start of the lead-in."""
    engine: str = ""

    @classmethod
    def of(cls, condition: str, frames_s: Iterable[float], script: Sequence[Event]) -> "Take":
        """An event at a frame's start is put exactly there, whatever the rounding."""
        frames = np.array([LEAD_IN_S, *frames_s])
        ends_s = np.cumsum(frames)
        times_s = LEAD_IN_S + np.array([it.at_s for it in script])
        next_s = ends_s[np.searchsorted(ends_s[:-1], times_s - _SAME_INSTANT_S)]
        times_s = np.where(abs(next_s - times_s) < _SAME_INSTANT_S, next_s, times_s)
        return cls(condition, frames, _at_times(script, times_s))

    @property
    def longest_s(self) -> float:
        return float(self.frames_s[1:].max())

    def with_long_frames_cut(self, share: float) -> "Take":
        """Those near the longest keep that share of their length. Input stays with its frame."""
        frames_s = self.frames_s * np.where(self.frames_s > 0.8 * self.longest_s, share, 1)
        frames_s[0] = LEAD_IN_S
        times_s = [it.at_s for it in self.script]
        moved_s = np.interp(times_s, np.cumsum(self.frames_s), np.cumsum(frames_s))
        return Take(self.condition, frames_s, _at_times(self.script, moved_s))


class Clocks:
    """A move's takes. All but the `between_frames` ones have their input on the same instants."""

    def __init__(self, move: Move, rates: Sequence[float], captures: dict[str, Floats]) -> None:
        grid_s = _grid_s(rates)
        self._move, self._rates, self._captures = move, rates, captures
        self._duration_s = math.ceil(move.duration_s / grid_s - 1e-6) * grid_s
        self._script = [it for it in _on_grid(move.script, grid_s) if it.at_s < self._duration_s]
        self._instants_s = sorted({0, *(it.at_s for it in self._script), self._duration_s})
        self._usual_fps = min(rates, key=lambda it: abs(math.log(it / 60)))
        self.steady = [self._aligned(f"{it:g} fps", itertools.repeat(1 / it)) for it in rates]
        """From the slowest."""
        self.usual = self.steady[rates.index(self._usual_fps)]
        self.uneven = [self._stalling(), *(self._aligned(*it) for it in self._uneven_frames())]
        self.idle = Take.of(self.usual.condition, self.usual.frames_s[1:], ())

    def between_frames(self) -> list[Take]:
        """The fastest rate, and then the clocks to compare with it."""
        script = self._move.script
        if [round(it.at_s, 6) for it in script] == [round(it.at_s, 6) for it in self._script]:
            # The worst for a game that polls: a press just misses a frame, and a release just not.
            shifts_s = [(0.1 if it.value else 0.9) / self._rates[0] for it in script]
            script = _at_times(script, np.add([it.at_s for it in script], shifts_s))
        steady = [
            (f"{self._rates[i]:g} fps", itertools.repeat(1 / self._rates[i])) for i in (-1, 0)
        ]
        return [
            Take.of(name, _filling(frames, self._duration_s), script)
            for name, frames in [*steady, *self._uneven_frames()]
        ]

    def _aligned(self, condition: str, frames_s: Iterator[float]) -> Take:
        spans = (_filling(frames_s, it) for it in np.diff(self._instants_s))
        return Take.of(condition, itertools.chain.from_iterable(spans), self._script)

    def _uneven_frames(self) -> Iterator[tuple[str, Iterator[float]]]:
        scales = np.random.default_rng(0).uniform(1 - JITTER, 1 + JITTER, 1000)
        yield "jitter", itertools.cycle(scales / self._usual_fps)
        for name, frames_s in self._captures.items():
            # Its longest frame comes soon after the move has begun.
            back_s = np.cumsum(frames_s[: frames_s.argmax()][::-1])
            before = np.searchsorted(back_s, self._instants_s[bool(self._script)] + STALL_S * 1.5)
            yield name, itertools.cycle(np.roll(frames_s, before - frames_s.argmax()))

    def _stalling(self) -> Take:
        """No stall touches an input, since a game that answers a frame late would then be a whole
        stall late."""
        frames_s: list[float] = []
        usual = itertools.repeat(1 / self._usual_fps)
        first_s = self._script[0].at_s if self._script else 0
        for start_s, end_s in itertools.pairwise(self._instants_s):
            left_s, gap_s = end_s - start_s, STALL_S
            while start_s >= first_s and left_s > gap_s + 1.5 * STALL_S:
                frames_s += [*_filling(usual, gap_s), STALL_S]
                left_s, gap_s = left_s - gap_s - STALL_S, _BETWEEN_STALLS_S - STALL_S
            frames_s += _filling(usual, left_s)
        return Take.of("stalls", frames_s, self._script)


def _filling(frames_s: Iterator[float], span_s: float) -> list[float]:
    """The next frames, with the last made to end the span. It is at least half of what it was."""
    taken: list[float] = []
    for frame_s in frames_s:
        if taken and span_s < frame_s / 2:
            break
        taken.append(min(frame_s, span_s))
        span_s -= taken[-1]
        if span_s < _SAME_INSTANT_S:
            break
    taken[-1] += span_s
    return taken


def _grid_s(rates: Sequence[float]) -> float:
    """The time between the instants that input may fall on: whole frames of every rate, if that is
    short enough, or else of the slowest."""
    shared_s = 1 / math.gcd(*map(int, rates)) if all(it % 1 == 0 for it in rates) else math.inf
    unit_s = shared_s if shared_s <= _COARSEST_GRID_S else 1 / rates[0]
    return math.ceil(_FINEST_GRID_S / unit_s - 1e-6) * unit_s


def _on_grid(script: Sequence[Event], grid_s: float) -> list[Event]:
    """A tap that would vanish lasts until the next instant. Of other rivals, the last one wins."""
    placed: dict[tuple[int, str, str], Event] = {}
    latest: dict[tuple[str, str], tuple[int, float]] = {}
    for event in script:
        index = round(event.at_s / grid_s)
        last_index, last_value = latest.get((event.seat, event.name), (-1, 0))
        is_switch = event.value != last_value and {event.value, last_value} <= {-1, 0, 1}
        index = max(index, last_index + (is_switch and index == last_index))
        latest[event.seat, event.name] = index, event.value
        placed[index, event.seat, event.name] = event._replace(at_s=index * grid_s)
    return sorted(placed.values(), key=lambda it: it.at_s)


def _at_times(script: Sequence[Event], times_s: Floats) -> tuple[Event, ...]:
    moved = (it._replace(at_s=float(at_s)) for it, at_s in zip(script, times_s, strict=True))
    return tuple(sorted(moved, key=lambda it: it.at_s))
