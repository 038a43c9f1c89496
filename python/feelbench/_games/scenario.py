"""A game as a scenario, for sweeps."""

import contextlib
import hashlib
import keyword
import math
import os
import re
import struct
import weakref
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar

from feelbench import _native
from feelbench._games.files import files_of
from feelbench._games.frameworks import FRAMEWORKS
from feelbench._games.game import Game, GameError
from feelbench._games.game_file import read_game
from feelbench._games.moves import MOST_EVENTS, Move, events_in
from feelbench._games.playthrough import Playthrough, playthrough
from feelbench._games.section import Section
from feelbench._scenarios.moments import Step
from feelbench._scenarios.scenario import Scenario, Seat, metric, parameter

_STATISTICS = {"min": "The least", "max": "The most", "end": "The last"}
_TRACE_COLUMNS = ("row", "t_s", "dt_s", "at_s", "seat")


@dataclass(frozen=True)
class GameSpec:
    """All that makes a game's scenario, in a form that can go to an executor's worker."""

    name: str
    game: Game
    moves: Sequence[Move]
    keys: dict[str, str]
    """By the names of their actions."""


class GameScenario(Scenario):
    """Each step is one of the game's frames. The library gives it the chosen move as its script."""

    spec: ClassVar[GameSpec]

    @classmethod
    def _game_record(cls) -> dict[str, Any]:
        """What the library needs beyond a scenario's description."""
        actions = {key: action for action, key in cls.spec.keys.items()}
        moves = [
            vars(move)
            | {"script": [it._asdict() | {"action": actions[it.name]} for it in move.script]}
            for move in cls.spec.moves
        ]
        return {"kind": cls.spec.game.kind, "moves": moves}

    def build(self) -> None:
        self._failure, self._hash = "", hashlib.blake2b(digest_size=8)
        self._playing: Playthrough | None = None
        self._stack = contextlib.ExitStack()
        weakref.finalize(self, self._stack.close)
        with self._failing_softly():
            started = playthrough(self.spec.game, self.seed, _native.check_for_stop)
            self._playing = self._stack.enter_context(started)
            self._measure(self._playing, 0)

    def before_step(self, step: Step) -> None:
        if self._playing and not self._failure:
            for _, action, value, _ in step.changes:
                self._playing.set_key(self.spec.keys[action], value)
            with self._failing_softly():
                self._playing.play_frame(step.dt_s)
                self._measure(self._playing, step.dt_s)

    def finished(self) -> bool:
        return bool(self._failure)

    def observe(self, seat: int) -> list[float]:
        if self._playing and not self._failure:
            return self._playing.values
        return [math.nan] * len(self.spec.game.watch)

    def verdict(self) -> tuple[bool, str, int]:
        """Whether it failed, what went wrong on one line, and a hash of every signal's path."""
        errors = self._playing.watch_errors if self._playing else {}
        texts = [self._failure, *(f"the watch {name} failed: {it}" for name, it in errors.items())]
        is_blind = any(getattr(self, f"{it}_min") is None for it in self.spec.game.watch)
        text = "; ".join(filter(None, texts))
        one_line = text.replace(":\n", ": ", 1).replace("\n", " | ")
        return bool(self._failure) or is_blind, one_line, int.from_bytes(self._hash.digest())

    def _measure(self, playing: Playthrough, frame_s: float) -> None:
        values, metrics = playing.values, vars(self)
        self._hash.update(struct.pack(f"d{len(values)}d", frame_s, *values))
        for name, value in zip(self.spec.game.watch, values, strict=True):
            metrics[f"{name}_end"] = value
            if frame_s and not math.isfinite(value):
                playing.watch_errors.setdefault(name, f"it gave {value}")
            if not math.isnan(value):
                low, high = metrics[f"{name}_min"], metrics[f"{name}_max"]
                metrics[f"{name}_min"] = value if low is None else min(low, value)
                metrics[f"{name}_max"] = value if high is None else max(high, value)

    @contextlib.contextmanager
    def _failing_softly(self) -> Iterator[None]:
        """A game's failure is its row's, and the sweep goes on."""
        try:
            yield
        except BaseException as error:
            self._stack.close()
            if not isinstance(error, GameError):
                raise
            self._failure = str(error)


def scenario_of(spec: GameSpec) -> type[GameScenario]:
    names = [it.name for it in spec.moves]
    axes = {it.name for move in spec.moves for it in move.script if it.value not in (0, 1)}
    seat = Seat(
        "player",
        axes=[action for action, key in spec.keys.items() if key in axes],
        buttons=[action for action, key in spec.keys.items() if key not in axes],
        observations=list(spec.game.watch),
    )
    body: dict[str, Any] = {
        "__doc__": f"The game in {spec.game.root.name}, on {FRAMEWORKS[spec.game.kind].title}",
        "spec": spec,
        "seats": (seat,),
        "move": parameter(names[0], choices=names, help="The script, and its duration_s"),
    }
    for name, expression in spec.game.watch.items():
        for suffix, words in _STATISTICS.items():
            body[f"{name}_{suffix}"] = metric(help=f"{words} value of {expression}")
    return type(spec.name, (GameScenario,), body, duration_s=spec.moves[0].duration_s)


def load(path: bytes) -> tuple[list[type[Scenario]], list[bytes]]:
    """The scenario of a file's `[game]`, and the files of its code."""
    place = Path(os.fsdecode(path))
    file = Section.of_file(place)
    if "game" not in file:
        raise ValueError(f"'{place.name}' has no [game]")
    game, moves = read_game(file, place.parent)
    if not game.watch:
        raise ValueError("[game] needs a watch; feelbench audit finds one, and saves it in a file")
    framework = FRAMEWORKS[game.kind]
    framework.find_runtime(game)
    script = events_in("[[script]]", file.listed("script", MOST_EVENTS))
    events = (*(it for move in moves for it in move.script), *script, *game.setup)
    keys = _keys_by_action([it.name for it in events], [*game.watch, *_TRACE_COLUMNS])
    spec = GameSpec(_name_of(place.stem, "game"), game, moves or [Move.of_script("idle", ())], keys)
    code = files_of(game.root, *framework.code_suffixes) if framework.code_suffixes else []
    code += [it for it in [game.root / game.main] if it.is_file()]
    return [scenario_of(spec)], [os.fsencode(it) for it in code]


def _keys_by_action(keys: Sequence[str], taken: Sequence[str]) -> dict[str, str]:
    """An action has its key's name, unless that is taken or cannot be a name."""
    named: dict[str, str] = {}
    for key in dict.fromkeys(keys):
        action = _name_of(key, "key")
        while action in named or action in taken:
            action = f"key_{action}"
        named[action] = key
    return named


def _name_of(text: str, prefix: str) -> str:
    name = re.sub(r"[^a-z0-9]+", "_", text.lower()).strip("_")
    return name if name[:1].isalpha() and not keyword.iskeyword(name) else f"{prefix}_{name}"
