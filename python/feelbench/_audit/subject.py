"""What an audit needs of the thing that it audits."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from feelbench._audit.clocks import Floats, Take
from feelbench._audit.paths import SignalPath
from feelbench._games.game import GameError
from feelbench._games.moves import Move


@dataclass(frozen=True, kw_only=True)
class Played:
    """What a take gave, as far as it got."""

    times_s: Floats
    signals: Mapping[str, Floats]
    shown: Mapping[str, Floats]
    """Those that are displayed, as they are displayed."""
    frames: int
    """How many it ran. A game that caps its rate runs fewer than it is offered."""
    failure: GameError | None = None
    watch_errors: Mapping[str, str] = field(default_factory=dict)

    @property
    def capped_s(self) -> float:
        """The mean length of its own frames if it held some back, and otherwise 0."""
        return float(self.times_s[-1] / self.frames) if 0 < self.frames < len(self.times_s) else 0

    def path(self, signal: str) -> SignalPath:
        return SignalPath(self.times_s, self.signals[signal])

    def has_values(self, signal: str) -> bool:
        return bool(np.isfinite(self.signals[signal]).sum() > 1)


class Subject(ABC):
    name: str
    moves: Sequence[Move]
    units: Mapping[str, str]
    """By signal. A game's are empty."""
    other_engines: Sequence[str]
    inputs: Sequence[bytes]
    """The files that no output may replace."""
    shares_threads: bool

    @abstractmethod
    def play(self, take: Take, check: Callable[[], None]) -> Played:
        """`check` raises to stop it."""
