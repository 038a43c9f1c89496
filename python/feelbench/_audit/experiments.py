"""The experiments that show why a signal depends on the clock. docs/concepts/audit.md has each."""

import dataclasses
import functools
from collections.abc import Callable, Iterator, Sequence

import numpy as np

from feelbench._audit.clocks import Take
from feelbench._audit.findings import Finding, Overlay
from feelbench._audit.paths import (
    Gap,
    Heed,
    SignalPath,
    frames_of_travel,
    gap_by_frame,
    gap_of,
    heed_of,
    range_of,
    unevenness_of,
)
from feelbench._audit.trial import Trial

MOST_FRAMES_OF_TRAVEL = 2
"""The gap that a step's error can explain."""

_CLOCK_NOISE_S = 0.003
"""By about this much, frameworks round or smooth the time that a key is held for."""
_HORIZON_S = 1.0
"""After paths have parted, for how long the gap still tells of its cause. Later on, one of them
may have met something that the other missed."""
_STALL_KEPT, _STEADY_KEPT = 5 / 6, 0.95
"""What is left of long frames, to see whether the signal notices."""
_SLOWEST_JUDDER_FPS = 50
_LEAST_JUDDER = 0.001
_FEWEST_WHOLE_VALUES = 8
"""A signal that takes more whole numbers than this is a rounded quantity, and not a count."""


@dataclasses.dataclass(frozen=True, eq=False)
class Compared:
    take: Take
    gap: Gap
    range: float

    @property
    def share(self) -> float:
        return self.gap.size / self.range


class Experiments:
    """On one signal in one move. `least_share` gives the tolerance of some causes."""

    def __init__(
        self, trial: Trial, signal: str, least_range: float, least_share: Callable[..., float]
    ) -> None:
        self._trial, self._signal = trial, signal
        self._least_range, self._least_share = least_range, least_share
        self._tolerance = least_share("per_frame", "step_size", "lost_time")
        self._steady = [it for it in trial.clocks.steady if trial.played(it).has_values(signal)]

    def agrees_at_steady_rates(self) -> bool:
        return all(it.share <= self._tolerance for it in self._slower)

    def findings(self, all_agree: bool) -> list[Finding]:
        """Empty if too few clocks gave a value to compare. Unless all the move's signals agree at
        steady rates, that fault is taken to be what uneven frames disturb."""
        if len(self._steady) < 2:
            return []
        if unrepeatable := self._not_repeatable(self._steady[len(self._steady) // 2]):
            return [unrepeatable]
        found = list(self._faults(all_agree))
        # Rare randomness can spare one pair of runs, so the clock that shows a fault runs again.
        for take in (it for it in self._steady if it.condition in [f.condition for f in found]):
            if unrepeatable := self._not_repeatable(take):
                return [unrepeatable]
        found = found or list(self._lost_value()) or [*self._input_timing(), *self._judder()]
        return [*found, *self._engine()] or [self._all_clear()]

    @functools.cached_property
    def _slower(self) -> list[Compared]:
        return [self._compared(it) for it in self._steady[:-1]]

    def _path(self, take: Take) -> SignalPath:
        return self._trial.played(take).path(self._signal)

    def _compared(self, take: Take, reference: Take | None = None) -> Compared:
        reference = reference or self._steady[-1]
        path, other = self._path(take), self._path(reference)
        caps_s = [self._trial.played(it).capped_s for it in (take, reference)]
        gap = gap_of(path, other, more_s=max(caps_s))
        # Under a frame cap, two faster clocks differ only in where its frames meet the input.
        is_same_rate = all(caps_s) and take in self._steady
        if gap.size <= max(self._rounding, _CLOCK_NOISE_S * other.peak_speed) or is_same_rate:
            gap = Gap(gap.times_s, np.zeros_like(gap.distances))
        return Compared(take, gap, max(range_of(path, other), self._least_range))

    @functools.cached_property
    def _rounding(self) -> float:
        """1 for a signal in whole pixels, which can differ by that with no fault."""
        values = np.concatenate([self._path(it).values for it in self._steady])
        values = np.unique(values[np.isfinite(values)])
        return float(len(values) > _FEWEST_WHOLE_VALUES and np.all(values % 1 == 0))

    def _not_repeatable(self, take: Take) -> Finding | None:
        again = self._trial.again(take)
        gap = gap_by_frame(self._path(again), self._path(take))
        scale = max(range_of(self._path(take), self._path(again)), self._least_range)
        compared = Compared(again, gap, scale)
        return next(self._finding("not_repeatable", [compared], take), None)

    def _faults(self, all_agree: bool) -> Iterator[Finding]:
        uneven = [self._compared(it) for it in self._trial.clocks.uneven]
        losing = self._losing_time(uneven)
        others = [it for it in self._slower if it.take not in [lost.take for lost in losing]]
        if any(it.share > self._tolerance for it in others):
            cause = "per_frame" if self._acts_per_frame(others) else "step_size"
            yield from self._finding(cause, others)
            if cause == "per_frame":
                return
        elif all_agree and not losing:
            yield from self._finding("step_size", list(filter(self._is_past_its_steps, uneven)))
        yield from self._finding("lost_time", losing)

    def _losing_time(self, uneven: Sequence[Compared]) -> list[Compared]:
        """The clocks whose long frames could be shorter without the signal noticing."""
        parted = [it for it in (*self._slower, *uneven) if it.share > self._tolerance]
        losing = []
        for compared in sorted(parted, key=lambda it: -it.take.longest_s):
            if self._heed(compared.take).notices:
                break  # It notices shorter frames too, then.
            heeds = (self._heed(compared.take, it) for it in self._trial.signals)
            losing += [compared] * any(it.ignores for it in heeds)
        # A signal that ignores the length of every frame is not losing time. It never had any.
        if not (losing and self._notices_short_frames()):
            return []
        return [it for it in parted if it in losing]

    def _notices_short_frames(self) -> bool:
        fastest = self._steady[-1]
        is_capped = self._trial.played(self._trial.cut(fastest, _STEADY_KEPT)).capped_s > 0
        return is_capped or self._heed(fastest).change > 0

    def _heed(self, take: Take, signal: str = "") -> Heed:
        cut = self._trial.cut(take, _STEADY_KEPT if take in self._steady else _STALL_KEPT)
        return heed_of(*(self._trial.played(it).path(signal or self._signal) for it in (take, cut)))

    def _acts_per_frame(self, slower: Sequence[Compared]) -> bool:
        """Such logic acts at every rate, so most of them must show it. One that a frame cap made
        the same as the fastest is no evidence."""
        parted = [it for it in slower if it.share > self._tolerance]
        end_s = min(it.gap.first_over(self._tolerance * it.range) for it in parted) + _HORIZON_S
        votes = [
            self._is_past_its_steps(it, end_s)
            for it in slower
            if not self._trial.played(it.take).capped_s
        ]
        return sum(votes) > len(votes) / 2

    def _is_past_its_steps(self, compared: Compared, end_s: float = np.inf) -> bool:
        """Whether two frames explain the gap neither as travel, nor as a delay."""
        path, reference = self._path(compared.take).until(end_s), self._path(self._steady[-1])
        left = gap_of(path, reference, MOST_FRAMES_OF_TRAVEL).size
        return left > max(1e-4 * compared.range, self._rounding) and (
            frames_of_travel(path, reference) > MOST_FRAMES_OF_TRAVEL
        )

    def _lost_value(self) -> Iterator[Finding]:
        """If it has no value under some clocks, at a time when it has one under another."""
        takes = [*self._steady, *self._trial.clocks.uneven]
        ends_s = {it: self._path(it).ends_s for it in takes}
        last_s = max(min(ends_s[it], self._path(it).times_s[-1]) for it in self._steady)
        slack_s = MOST_FRAMES_OF_TRAVEL * self._steady[0].longest_s
        if early := [it for it in takes if ends_s[it] < last_s - slack_s - it.longest_s]:
            error = self._trial.played(early[0]).watch_errors.get(self._signal)
            yield Finding(
                self._trial.move.name,
                self._signal,
                "watch_failed" if error else "diverged",
                early[0].condition,
                first_parts_s=round(ends_s[early[0]], 6),
                detail=error or "it is no longer a finite number",
                conditions=[it.condition for it in early],
            )

    def _input_timing(self) -> Iterator[Finding]:
        if self._trial.move.script:
            reference, *others = self._trial.between_frames
            compared = [self._compared(it, reference) for it in others]
            yield from self._finding("input_timing", compared, reference)

    def _judder(self) -> Iterator[Finding]:
        found = []
        for take in (it for it in self._steady if it.longest_s < 1 / _SLOWEST_JUDDER_FPS):
            played, scale = self._trial.played(take), self._slower[0].range
            if self._signal in played.shown and not played.capped_s:
                shown = SignalPath(played.times_s, played.shown[self._signal])
                if gap := unevenness_of(shown, max(_LEAST_JUDDER * scale, self._rounding)):
                    found.append((Compared(take, gap, scale), shown))
        if found:
            compared, shown = max(found, key=lambda it: it[0].share)
            yield dataclasses.replace(
                self._row("judder", compared, 0),
                conditions=[it.take.condition for it, _ in found],
                overlays=[Overlay(compared.take.condition, shown)],
            )

    def _engine(self) -> Iterator[Finding]:
        usual = self._trial.clocks.usual
        compared = [self._compared(it, usual) for it in self._trial.on_other_engines]
        yield from self._finding("engine", compared, usual)

    def _all_clear(self) -> Finding:
        widest = max(self._slower, key=lambda it: it.share)
        return dataclasses.replace(
            self._row("", widest, np.inf),
            first_parts_s=np.nan,
            overlays=[Overlay(it.condition, self._path(it)) for it in self._steady],
        )

    def _finding(
        self, cause: str, compared: Sequence[Compared], reference: Take | None = None
    ) -> Iterator[Finding]:
        """One for them all, if any is past the tolerance."""
        tolerance = self._least_share(cause)
        if shown := [it for it in compared if it.share > tolerance]:
            takes = [*(it.take for it in shown), reference or self._steady[-1]]
            yield dataclasses.replace(
                self._row(cause, max(shown, key=lambda it: it.gap.size), tolerance),
                conditions=[it.take.condition for it in shown],
                overlays=[Overlay(it.condition, self._path(it)) for it in takes],
            )

    def _row(self, cause: str, compared: Compared, tolerance: float) -> Finding:
        take, gap, scale = compared.take, compared.gap, compared.range
        parts_s = round(gap.first_over(tolerance * scale), 6)
        move = self._trial.move.name
        return Finding(move, self._signal, cause, take.condition, gap.size, compared.share, parts_s)
