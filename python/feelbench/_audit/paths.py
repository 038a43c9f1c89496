"""Compares a signal's path over time with its path under another clock."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from feelbench._audit.clocks import Floats

_UNNOTICED = 1 / 3
"""Of how far a signal moves in the time that is cut from its frames, the change that is none."""
_ROUNDING = 1e-6
_UNEVEN_CHANGE = 0.3
"""The share by which a frame's move must differ from its neighbours' to look uneven."""
_UNEVEN_SHARE, _FEWEST_UNEVEN = 0.25, 15


class SignalPath(NamedTuple):
    """A value at the end of each frame. The first is at time 0, after the lead-in."""

    times_s: Floats
    values: Floats

    @property
    def range(self) -> float:
        return range_of(self)

    @property
    def peak_speed(self) -> float:
        speeds = _without_jumps(np.diff(self.values) / np.diff(self.times_s))
        return float(abs(speeds).max(initial=0))

    @property
    def ends_s(self) -> float:
        """When it first has no value, after having had one. Infinite if it never loses it."""
        is_known = np.isfinite(self.values)
        is_lost = ~is_known & np.logical_or.accumulate(is_known)
        return float(self.times_s[is_lost].min(initial=np.inf))

    def until(self, end_s: float) -> "SignalPath":
        count = np.searchsorted(self.times_s, end_s + 1e-9)
        return SignalPath(self.times_s[:count], self.values[:count])

    def at(self, times_s: Floats) -> Floats:
        return np.interp(times_s, self.times_s, self.values)

    def frames_s(self) -> Floats:
        """For each value, the longer of its frame and the one before."""
        lengths_s = np.diff(self.times_s, prepend=[0, 0])
        return np.maximum(lengths_s[1:], lengths_s[:-1])


def range_of(*paths: SignalPath) -> float:
    values = np.concatenate([it.values for it in paths])
    known = values[np.isfinite(values)]
    return float(np.ptp(known)) if known.size else 0.0


@dataclass(frozen=True)
class Gap:
    """How far apart two paths are after each frame."""

    times_s: Floats
    distances: Floats

    @property
    def size(self) -> float:
        return float(self.distances.max(initial=0))

    def first_over(self, distance: float) -> float:
        """The time at which it first passes that, or else at which it is widest."""
        is_over = self.distances > distance
        return float(self.times_s[(is_over if is_over.any() else self.distances).argmax()])


def gap_of(path: SignalPath, reference: SignalPath, frames: float = 1, more_s: float = 0) -> Gap:
    """The distance from each value to the nearest that the reference has within so many frames,
    and that much more time."""
    if min(len(path.values), len(reference.values)) < 2:
        return Gap(np.zeros(1), np.zeros(1))
    slack_s = frames * path.frames_s() + more_s
    is_covered = path.times_s + slack_s <= reference.times_s[-1] + 1e-9
    times_s, values, slack_s = (it[is_covered] for it in (*path, slack_s))
    ends = np.array([reference.at(times_s - slack_s), reference.at(times_s + slack_s)])
    spans = np.searchsorted(reference.times_s, np.c_[times_s - slack_s, times_s + slack_s])
    spans = np.minimum(spans, len(reference.values) - 1)
    has_inner = spans[:, 0] < spans[:, 1]
    bounds = []
    for extreme in (np.fmin, np.fmax):
        inner = extreme.reduceat(reference.values, spans.ravel())[::2]
        bounds.append(extreme(extreme(*ends), np.where(has_inner, inner, np.nan)))
    return Gap(times_s, _known(np.fmax(bounds[0] - values, values - bounds[1])))


def gap_by_frame(path: SignalPath, other: SignalPath) -> Gap:
    """Between the values after the same number of frames, whatever their times."""
    count = min(len(path.values), len(other.values))
    return Gap(path.times_s[:count], _known(abs(path.values[:count] - other.values[:count])))


def frames_of_travel(path: SignalPath, reference: SignalPath) -> float:
    """The widest gap, over what the signal moves at its peak speed in the path's longest frame.

    It is the slower of the two peaks that counts, since logic that acts once a frame makes the
    other one fast. That frame counts only as far as it is longer than the reference's.
    """
    path = path.until(reference.times_s[-1])
    beside = reference.at(path.times_s)
    travel = min(_peak_move(path.values), _peak_move(beside))
    frames_s = path.frames_s()
    travel *= (frames_s.max() - np.median(reference.frames_s())) / np.median(frames_s)
    gap = float(_known(abs(path.values - beside)).max())
    return gap / max(travel, 1e-12)


class Heed(NamedTuple):
    """How a signal answers when some frames are cut shorter."""

    change: float
    """The most that it differs after the same number of frames."""
    due: float
    """How far it moved in the time that was cut."""

    @property
    def notices(self) -> bool:
        return self.change > _UNNOTICED * self.due

    @property
    def ignores(self) -> bool:
        """One that stood still in those frames neither notices nor ignores them."""
        return self.due > 0 and not self.notices


def heed_of(path: SignalPath, cut: SignalPath) -> Heed:
    count = min(len(path.values), len(cut.values))
    frames_s = np.diff(path.times_s[:count])
    speeds = _without_jumps(np.diff(path.values[:count]) / frames_s)
    due = abs(np.cumsum(speeds * (frames_s - np.diff(cut.times_s[:count])))).max(initial=0)
    change = gap_by_frame(path, cut).size
    noise = _ROUNDING * path.range
    return Heed(change * (change > noise), float(due * (due > noise)))


def unevenness_of(path: SignalPath, least: float) -> Gap | None:
    """How far each equal frame's move is from its neighbours', if that is often over `least`."""
    moves = np.diff(path.values)
    around = np.abs([moves[:-2], moves[1:-1], moves[2:]]).max(axis=0, initial=0)
    odd = _known(abs(moves[1:-1] - (moves[:-2] + moves[2:]) / 2))
    turns_back = (moves[:-2] * moves[1:-1] < 0) | (moves[1:-1] * moves[2:] < 0)
    odd[turns_back | (odd <= np.fmax(_UNEVEN_CHANGE * around, least))] = 0
    if np.count_nonzero(odd) < max(_FEWEST_UNEVEN, _UNEVEN_SHARE * np.sum(around > least)):
        return None
    return Gap(path.times_s[2:-1], odd)


def _peak_move(values: Floats) -> float:
    return float(abs(_without_jumps(np.diff(values))).max(initial=0))


def _without_jumps(moves: Floats) -> Floats:
    """Leaves out a change that lasts one frame, as of a flag, or a speed that is set at once."""
    moves = np.pad(np.where(np.isfinite(moves), moves, 0), 1)
    steady: Floats = np.median([moves[:-2], moves[1:-1], moves[2:]], axis=0)
    return steady


def _known(distances: Floats) -> Floats:
    """A frame in which a watch had no value is no evidence."""
    return np.where(np.isfinite(distances), np.fmax(distances, 0), 0)
