"""The game's time, which only frames and sleeps move on."""

from __future__ import annotations

_READS_BEFORE_SPIN = 5000
"""A game that reads the time so often in one frame is waiting for it to pass."""
_SPIN_STEP_S = 1e-5
_CAP_MARGIN_S = 1e-6
"""Holds back the frame that ends just as a cap's wait does, which the game has already run."""


def whole_ms(seconds: float) -> int:
    """Rounds down as SDL does, but not for the rounding error in a sum of frames."""
    return int(seconds * 1000 + 1e-6)


class GameClock:
    def __init__(self) -> None:
        self.now_s = 0.0
        self.frame_start_s = 0.0
        self._frames_s = 0.0
        self._capped_until_s = 0.0
        self._reads = 0

    @property
    def now_ms(self) -> int:
        return whole_ms(self.now_s)

    @property
    def busy_s(self) -> float:
        """How far sleeps have taken the game past the end of its frames."""
        margin_s = _CAP_MARGIN_S if self.now_s == self._capped_until_s else 0
        return self.now_s - self._frames_s + margin_s

    def start(self) -> None:
        """Sleeps while the game loads hold back no frame."""
        self._frames_s = self.now_s

    def advance(self, frame_s: float) -> None:
        self._frames_s += frame_s
        self.frame_start_s, self.now_s = self.now_s, max(self.now_s, self._frames_s)
        self._reads = 0

    def note_read(self) -> None:
        self._reads += 1
        if self._reads > _READS_BEFORE_SPIN:
            self.now_s += _SPIN_STEP_S

    def sleep(self, seconds: float) -> None:
        self.now_s += max(seconds, 0)

    def wait_for_cap(self, until_s: float) -> None:
        if until_s > self.now_s:
            self.now_s = self._capped_until_s = until_s
