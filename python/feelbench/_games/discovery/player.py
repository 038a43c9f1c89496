"""The player that probes have found, and the moves that it can make."""

import math
import re
from typing import NamedTuple

import numpy as np

from feelbench._games.discovery import vocabulary
from feelbench._games.discovery.position import position_among
from feelbench._games.discovery.probes import (
    PRESS_S,
    RELEASE_SHARE,
    Array,
    Prober,
    Response,
    frame_at,
)
from feelbench._games.game import Event
from feelbench._games.moves import Move
from feelbench._games.playthrough import SETUP_FRAME_S

MOST_MOVES = 6

_MOST_CANDIDATES = 150
_TAP_END_S = 0.3
_RUNNING_JUMP_S = (0.5, 0.9)
_LEAST_EFFECT = 0.05
"""Of the strongest key's. Less is the wobble of a sprite that changes its shape."""
_REST_S = 0.3
_PROMPT_S = 0.1
_SUDDEN_SHARE = 0.9


class Player(NamedTuple):
    prober: Prober
    """Its game has the set-up after which the player was found."""
    position: dict[str, Response]
    keys: list[str]
    """Each moves it in a different way."""

    def path(self, key: str = "") -> Array:
        """A row for each axis, with the key held or with none."""
        return np.array([it.held[key] if key else it.idle for it in self.position.values()])

    def effect(self, key: str) -> Array:
        return np.nan_to_num(self.path(key) - self.path())

    def settling_s(self) -> float:
        """How much longer it needs to land or to wake, in whole tenths; 0 if no wait helps."""
        frames = max(self._frames_to_land(), self._frames_to_wake())
        wait_s = math.ceil(10 * (frames * SETUP_FRAME_S + _REST_S)) / 10
        return wait_s if frames and wait_s < self.prober.length_s else 0

    def moves(self) -> list[Move]:
        jumps = [it for it in self.keys if self._is_impulse(it)]
        walks = [it for it in self.keys if it not in jumps]
        release_s = round(RELEASE_SHARE * self.prober.length_s, 1)
        holds = {it: self._move(f"hold_{it}", (it, PRESS_S, release_s)) for it in self.keys}
        moves = [holds[it] for it in walks[:2]]
        for jump in jumps[:1]:
            moves += [holds[jump], self._move(f"tap_{jump}", (jump, PRESS_S, _TAP_END_S))]
            for walk in walks[:1]:
                presses = (walk, PRESS_S, release_s), (jump, *_RUNNING_JUMP_S)
                moves.append(self._move(f"{walk}_and_{jump}", *presses))
        moves += [holds[it] for it in jumps[1:] + walks[2:]]
        if not jumps:
            moves.append(self._move(f"tap_{walks[0]}", (walks[0], PRESS_S, _TAP_END_S)))
        return list({it.name: it for it in moves}.values())[:MOST_MOVES]

    def _frames_to_land(self) -> int:
        idle = self.path()
        wobble = _LEAST_EFFECT * min(np.abs(self.effect(it)).max() for it in self.keys)
        is_away = (np.abs(idle - idle[:, -1:]) > wobble).any(axis=0)
        return int(np.flatnonzero(is_away).max(initial=0))

    def _frames_to_wake(self) -> int:
        """While a level fades in, a walk starts late and a jump is lost."""
        first = min(int(self.effect(it).any(axis=0).argmax()) for it in self.keys)
        return first if first > frame_at(PRESS_S + _PROMPT_S) else 0

    def _move(self, title: str, *presses: tuple[str, float, float]) -> Move:
        events = [Event(down_s, key, 1) for key, down_s, _ in presses]
        events += [Event(up_s, key, 0) for key, _, up_s in presses]
        name = re.sub(r"[\W_]+", "_", title.lower())
        return Move(name, self.prober.length_s, tuple(sorted(events)))

    def _is_impulse(self, key: str) -> bool:
        """Whether it starts a jump or a dash, rather than a walk."""
        if not vocabulary.is_direction(key):
            return True
        if "y" not in self.position or vocabulary.is_sideways(key):
            return False
        heights = np.abs(self.effect(key)[-1])
        later_lows = np.minimum.accumulate(heights[::-1])[::-1]
        return bool((heights - later_lows).max() > heights.max() / 4)


def find_player(prober: Prober, keys: list[str]) -> Player | None:
    changed, listed = prober.changed_numbers(keys)
    expressions = _candidates(set().union(*changed.values()), listed)
    if not expressions:
        return None
    moving_keys = [key for key, it in changed.items() if not it.isdisjoint(expressions)]
    position = position_among(prober.responses(moving_keys, expressions))
    if not position:
        return None
    distinct_keys = _distinct_keys(Player(prober, position, []))
    return Player(prober, position, distinct_keys) if distinct_keys else None


def _candidates(changed: set[str], listed: set[str]) -> list[str]:
    """A coordinate brings the other with it, since a player that is falling cannot jump."""
    possible = sorted(it for it in changed if not vocabulary.names_no_position(it))
    likeliest = sorted(possible, key=vocabulary.likeness_to_position, reverse=True)
    likeliest = likeliest[:_MOST_CANDIDATES]
    twins = [it for it in map(vocabulary.other_axis_of, likeliest) if it in listed]
    return list(dict.fromkeys(likeliest + twins))


def _distinct_keys(player: Player) -> list[str]:
    moving = {key for it in player.position.values() for key in it.effects()}
    keys = [it for it in next(iter(player.position.values())).held if it in moving]
    keys = [it for it in keys if not _pauses(player.path(it), player.path())]
    gradual_keys = [it for it in keys if not _is_sudden(player.effect(it))]
    effects = {it: player.effect(it) for it in gradual_keys or keys}
    least = _LEAST_EFFECT * max((np.abs(it).max() for it in effects.values()), default=0)
    distinct: dict[str, Array] = {}
    for key, effect in effects.items():
        gaps = [effect, *(effect - it for it in distinct.values())]
        if all(np.abs(it).max() > least for it in gaps):
            distinct[key] = effect
    return list(distinct)


def _is_sudden(effect: Array) -> bool:
    """Whether the player is there at once, as after a restart or a step on a grid."""
    distances = np.abs(effect).max(axis=0)
    return bool(distances[distances > 0][0] > _SUDDEN_SHARE * distances.max())


def _pauses(path: Array, idle: Array) -> bool:
    """Whether its key stops the player, or takes it away."""
    soon = frame_at(PRESS_S) + 2
    is_frozen = not np.ptp(path[:, soon:], axis=1).any() and np.ptp(idle[:, soon:], axis=1).any()
    return bool(is_frozen or np.isnan(path[:, soon:]).all())
