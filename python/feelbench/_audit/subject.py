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
    capped_s: float = 0
    """The length of the frames that a game ran, if its cap held others back."""
    failure: GameError | None = None
    watch_errors: Mapping[str, str] = field(default_factory=dict)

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
