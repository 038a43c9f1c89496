"""Tries openings and keys until a player responds.

Runs repeat, so the numbers that differ between an idle run and one with a key held are the
player's.
"""

import contextlib
import dataclasses
import json
import warnings
from collections.abc import Callable, Sequence
from typing import NamedTuple, NoReturn

import numpy as np

from feelbench._games.discovery import vocabulary
from feelbench._games.discovery.player import Player, find_player
from feelbench._games.discovery.probes import Prober
from feelbench._games.game import Event, Game, GameError
from feelbench._games.moves import USUAL_MOVE_S, Move
from feelbench._games.playthrough import playthrough

USUAL_KEYS = ("right", "d", "space", "up", "left", "a", "w", "down", "s", "z", "x", "c", "lshift")

_LIKELIEST_WORDS = {"right", "d", "jump", "space", "up"}
_MOST_ACTIONS = 24
_SCOUTING_KEYS = 5
"""So many of the likeliest keys tell whether an opening leads into play."""
_TAP_S = 0.1
_BETWEEN_TAPS_S = 0.5


class _Opening(NamedTuple):
    """A way into play: keys to tap, and then a wait."""

    taps: Sequence[str]
    wait_s: float
    probe_s: float = USUAL_MOVE_S

    def longer_by(self, wait_s: float) -> "_Opening":
        return self._replace(wait_s=self.wait_s + wait_s)


_PLAIN = _Opening((), 1)
_OTHER_OPENINGS = (
    _Opening(["return"], 1),
    _Opening(["space"], 1),
    _Opening((), 0),  # For a player that falls to its death.
    _Opening((), 0, probe_s=1),  # For a game that quits soon after that.
    _Opening(["return"] * 4, 5),  # For a few menus, or a splash screen and a countdown.
)


def discover(game: Game, check: Callable[[], None] = lambda: None) -> tuple[Game, list[Move]]:
    """The game with a watch on its player and any set-up that it needs, and moves to play.

    Raises a ValueError if nothing responds, and a GameError if the game fails by itself.
    """
    with playthrough(game, check=check) as playing:
        keys = _keys_to_try(playing.listing().actions)
    player = _Search(game, keys, check).player()
    watch = {axis: it.expression for axis, it in player.position.items()}
    if any(it.noise for it in player.position.values()):
        warnings.warn(
            "the game does not repeat from run to run, so check that its player is at "
            + " and ".join(watch.values()),
            stacklevel=2,
        )
    return dataclasses.replace(player.prober.game, watch=watch), player.moves()


def _keys_to_try(actions: Sequence[str]) -> list[str]:
    """Godot's own actions are left to the keys that they are bound to."""
    own = [it for it in actions if not it.startswith("ui_") and vocabulary.is_of_play(it)]
    keys = dict.fromkeys([*own[:_MOST_ACTIONS], *USUAL_KEYS])
    return sorted(keys, key=lambda it: _LIKELIEST_WORDS.isdisjoint(vocabulary.words_in(it)))


def _moves_alike(player: Player, prober: Prober) -> bool:
    expressions, key = [it.expression for it in player.position.values()], player.keys[0]
    return np.allclose(prober.trace(key, expressions), player.path(key))


class _Search:
    def __init__(self, game: Game, keys: list[str], check: Callable[[], None]) -> None:
        self._game, self._keys, self._check = game, keys, check

    def player(self) -> Player:
        if self._game.ready:  # It holds only after the set-up, so no wait can follow it.
            return find_player(self._prober(_Opening((), 0)), self._keys) or self._give_up()
        try:
            player = self._after(_PLAIN)
        except GameError as error:
            if error.cause != "quit" or (player := self._past_title()) is None:
                raise
        player = player or self._past_title() or self._give_up()
        if player.keys == ["space"]:  # It may only have started the game.
            added = player.prober.game.setup[len(self._game.setup) :]
            started = self._scouted(_Opening([*(it.name for it in added if it.value), "space"], 1))
            return started if started and len(started.keys) > 1 else player
        return player

    def _past_title(self) -> Player | None:
        return next(filter(None, map(self._scouted, _OTHER_OPENINGS)), None)

    def _scouted(self, opening: _Opening) -> Player | None:
        with contextlib.suppress(GameError):
            scout = find_player(self._prober(opening), self._keys[:_SCOUTING_KEYS])
            if scout:
                return self._after(opening.longer_by(scout.settling_s())) or scout
        return None

    def _after(self, opening: _Opening) -> Player | None:
        """With a longer wait if the player needs it to land, and none if it makes no difference."""
        player = find_player(self._prober(opening), self._keys)
        if player is None:
            return None
        with contextlib.suppress(GameError):
            if settling_s := player.settling_s():
                longer = self._prober(opening.longer_by(settling_s))
                settled = find_player(longer, self._keys)
                return settled if settled and len(settled.keys) >= len(player.keys) else player
            at_once = self._prober(opening._replace(wait_s=0))
            if _moves_alike(player, at_once):
                return player._replace(prober=at_once)
        return player

    def _prober(self, opening: _Opening) -> Prober:
        setup = list(self._game.setup)
        end_s = max((it.at_s for it in setup), default=0)
        for key in opening.taps:
            end_s += _BETWEEN_TAPS_S
            setup += [Event(round(end_s - _TAP_S, 6), key, 1), Event(round(end_s, 6), key, 0)]
        if opening.wait_s:
            setup.append(Event(round(end_s + opening.wait_s, 6), self._keys[0], 0))
        opened = dataclasses.replace(self._game, setup=tuple(setup))
        return Prober(opened, opening.probe_s, self._check)

    def _give_up(self) -> NoReturn:
        raise ValueError(
            f"nothing like a player responded to {', '.join(self._keys)}, as happens behind a "
            "menu. Audit a file such as this one, whose setup leads into play:\n\n"
            "[game]\n"
            f"path = {json.dumps(str(self._game.root), ensure_ascii=False)}\n"
            "setup = [{ at_s = 0.5, return = 1 }, { at_s = 0.6, return = 0 }]\n\n"
            'If the player is still not found, add watch = { x = "player.x", y = "player.y" } '
            "and a [[move]]"
        )
