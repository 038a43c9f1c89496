"""A real game, as an audit plays it."""

import os
from collections.abc import Callable, Sequence

import numpy as np

from feelbench._audit.clocks import LEAD_IN_S, Floats, Take
from feelbench._audit.subject import Played, Subject
from feelbench._games.game import Game, GameError
from feelbench._games.moves import Move
from feelbench._games.playthrough import Playthrough, playthrough

_MOST_PAUSES = 2


class GameSubject(Subject):
    shares_threads = True

    def __init__(self, game: Game, moves: Sequence[Move], seed: int) -> None:
        self._game, self._seed = game, seed
        self.name = game.root.stem if game.root.is_file() else game.root.name
        self.moves = moves
        self.units = dict.fromkeys(game.watch, "")
        self.other_engines = ()
        self.inputs = [os.fsencode(game.root / game.main if game.main else game.root)]

    def play(self, take: Take, check: Callable[[], None]) -> Played:
        rows: list[list[float]] = []
        playing, failure = None, None
        try:
            with playthrough(self._game, self._seed, check) as playing:
                _play_into(rows, take, playing, check)
        except GameError as error:
            failure = error
        frames, *columns = np.array(rows).reshape(len(rows), 1 + len(self.units)).T
        signals = dict(zip(self.units, columns, strict=True))
        times_s = np.cumsum(take.frames_s[: len(rows)]) - LEAD_IN_S
        return Played(
            times_s=times_s,
            signals=signals,
            shown=signals,
            capped_s=_capped_s(times_s, frames),
            failure=failure,
            watch_errors=playing.watch_errors if playing else {},
        )


def _capped_s(times_s: Floats, frames: Floats) -> float:
    """From the count of the frames that it had run by each time. A pause or two is no cap."""
    ran = np.flatnonzero(np.diff(frames))
    if np.count_nonzero(np.diff(ran) > 1) <= _MOST_PAUSES:
        return 0
    return float(np.median(np.diff(times_s[ran + 1])))


def _play_into(
    rows: list[list[float]], take: Take, playing: Playthrough, check: Callable[[], None]
) -> None:
    waiting, start_s = list(take.script[::-1]), 0.0
    for frame_s in take.frames_s.tolist():
        check()
        while waiting and waiting[-1].at_s <= start_s:
            event = waiting.pop()
            playing.set_key(event.name, event.value)
        playing.play_frame(frame_s)
        rows.append([playing.frames, *playing.values])
        start_s += frame_s
