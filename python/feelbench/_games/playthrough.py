"""One run of a game: feelbench's side of the protocol in docs/reference/protocol.md."""

import contextlib
import math
import time
from collections.abc import Callable, Iterator
from typing import NamedTuple

from feelbench._games.copies import copy_of
from feelbench._games.game import Event, Game
from feelbench._games.process import GameProcess

PROTOCOL_VERSION = 1
SETUP_FRAME_S = 1 / 60
"""The same under every clock, so that a move always starts from the same state."""
LONGEST_WAIT_S = 30
"""By the player's clock, for `ready`."""
MOST_LISTED = 200_000

_SAME_INSTANT_S = 1e-7
_TIMEOUTS_IN_EPISODE = 6
_ALLOWANCE_FOR_FRAME_S = 0.05


class Listing(NamedTuple):
    numbers: dict[str, float]
    """By an expression that a watch can use."""
    actions: list[str]
    """Those of its input map, if it has one."""


class Playthrough:
    """A game at a frame boundary. Whatever goes wrong with it raises `GameError`."""

    def __init__(self, game: Game, process: GameProcess) -> None:
        self._game, self._process = game, process
        self._watched = [*game.watch.values(), *filter(None, [game.ready])]
        self._values = [math.nan] * len(self._watched)
        self._errors: dict[int, str] = {}
        self._unsent = "".join(f"watch {it}\n" for it in self._watched)
        self._waited_s = self._busy_s = 0.0
        self._deadline_s = time.monotonic() + _TIMEOUTS_IN_EPISODE * game.timeout_s
        self.frames = 0
        """Those that the game has run since its set-up. It skips those that it sleeps through."""
        self.watch_errors: dict[str, str] = {}
        """The first of each signal since then."""

    @property
    def values(self) -> list[float]:
        """Of the signals, after the latest frame. One whose watch failed is NaN."""
        return self._values[: len(self._game.watch)]

    def set_key(self, name: str, value: float) -> None:
        """The next frame starts with it."""
        self._unsent += f"key {value:g} {name}\n"

    def play_frame(self, frame_s: float) -> None:
        self._waited_s += frame_s
        if self._waited_s <= self._busy_s - _SAME_INSTANT_S:
            return
        self._deadline_s += _ALLOWANCE_FOR_FRAME_S
        self._waited_s, self._busy_s, frame_s = 0.0, 0.0, self._waited_s
        self._errors.clear()
        for word, rest in self._ask(f"frame {float(frame_s)!r}", "values"):
            if word == "values":
                self._values = self._numbers(rest.split(), len(self._watched))
            elif word == "busy" and math.isfinite(busy_s := self._numbers([rest], 1)[0]):
                self._busy_s = busy_s
            elif word == "error" and (parts := rest.partition(" "))[0].isdecimal():
                self._errors[int(parts[0])] = parts[2]
            else:
                self._refuse(f"{word} {rest}")
        self.frames += 1
        if self._errors:
            for index, name in enumerate(self._game.watch):
                if index in self._errors:
                    self.watch_errors.setdefault(name, self._errors[index])

    def play_events(self, events: list[Event], until_s: float) -> None:
        """Plays set-up frames, with each event at the first that starts at or after its time."""
        waiting = sorted(events, key=lambda it: it.at_s)[::-1]
        for index in range(math.floor(until_s / SETUP_FRAME_S + 1e-6) + 1):
            while waiting and waiting[-1].at_s <= index * SETUP_FRAME_S + _SAME_INSTANT_S:
                self.set_key(*waiting.pop()[1:3])
            self.play_frame(SETUP_FRAME_S)

    def listing(self) -> Listing:
        found = Listing({}, [])
        for count, (word, rest) in enumerate(self._ask("list", "end")):
            value, _, expression = rest.partition(" ")
            if word == "number" and count < MOST_LISTED:
                found.numbers[expression] = self._numbers([value], 1)[0]
            elif word == "action":
                found.actions.append(rest)
            elif word not in ("number", "end"):
                self._refuse(f"{word} {rest}")
        return found

    def start(self) -> None:
        """Plays the set-up, and waits until the game is ready."""
        greeting = self._line(time.monotonic() + self._game.timeout_s, "reach its first frame")
        word, _, version = greeting.partition(" ")
        if word == "fail":
            self._process.fail("crashed", version)
        if word != "feelbench":
            self._refuse(greeting)
        if version != str(PROTOCOL_VERSION):
            reason = f"the game speaks version {version:.20} of the protocol"
            self._process.fail("broke_protocol", f"{reason}, and feelbench {PROTOCOL_VERSION}")
        setup = list(self._game.setup)
        self.play_events(setup, max((it.at_s + 0.999 * SETUP_FRAME_S for it in setup), default=0))
        if self._game.ready:
            self._wait_until_ready()
        self.frames = 0
        self.watch_errors.clear()

    def _wait_until_ready(self) -> None:
        for _ in range(round(LONGEST_WAIT_S / SETUP_FRAME_S)):
            if abs(self._values[-1]) > 0:
                return
            self.play_frame(SETUP_FRAME_S)
        error = self._errors.get(len(self._watched) - 1)
        reason = f"`{self._game.ready}` did not hold within {LONGEST_WAIT_S} s of the set-up"
        self._process.fail("not_ready", reason + (f": {error}" if error else ""))

    def _ask(self, request: str, last_word: str) -> Iterator[tuple[str, str]]:
        self._process.send(f"{self._unsent}{request}\n")
        self._unsent, word = "", ""
        deadline_s = time.monotonic() + self._game.timeout_s
        while word != last_word:
            word, _, rest = self._line(deadline_s, "finish a frame").partition(" ")
            if word == "fail":
                self._process.fail("crashed", rest)
            yield word, rest

    def _line(self, deadline_s: float, task: str) -> str:
        line = self._process.receive(min(deadline_s, self._deadline_s))
        if line is None and self._deadline_s < deadline_s:
            self._process.fail("hung", "the episode ran out of real time; raise timeout_s")
        if line is None:
            self._process.fail("hung", f"the game did not {task} in {self._game.timeout_s:g} s")
        return line.strip()

    def _numbers(self, words: list[str], count: int) -> list[float]:
        try:
            numbers = [float(it) for it in words]
        except ValueError:
            numbers = None
        if numbers is None or len(numbers) != count:
            reason = f"the game sent {' '.join(words)[:80]!r} where {count} numbers were due"
            self._process.fail("broke_protocol", reason)
        return numbers

    def _refuse(self, line: str) -> None:
        self._process.fail("broke_protocol", f"the game sent {line[:80]!r}, against the protocol")


@contextlib.contextmanager
def playthrough(
    game: Game, seed: int = 0, check: Callable[[], None] = lambda: None
) -> Iterator[Playthrough]:
    """A fresh run of the game, past its set-up. `check` raises to stop a wait for it."""
    with copy_of(game, check) as (launch, home):
        told = {"FEELBENCH_SEED": str(seed), "FEELBENCH_DRAW": str(int(game.draw))}
        launch = launch._replace(environment={**launch.environment, **told})
        with contextlib.closing(GameProcess(launch, home, check)) as process:
            playing = Playthrough(game, process)
            playing.start()
            yield playing
