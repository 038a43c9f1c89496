"""Puts the driver in place, and runs the game's script as Python would."""

from __future__ import annotations

import os
import random
import sys
import types
from pathlib import Path
from typing import Any

from .clock import GameClock
from .devices import Keyboard, Mouse, replace_polling
from .events import Timers, replace_event_queue
from .library import pygame
from .loop import Loop
from .outputs import replace_display, replace_sound
from .protocol import Connection
from .scope import ROOT, is_of_game
from .timing import replace_pygame_time, replace_system_time

_EPOCH_S = 1_700_000_000
_SEEDED_DATES_S = 100_000_000
"""The date depends on the seed, since games seed themselves from it."""


def run_game() -> None:
    seed = int(os.environ["FEELBENCH_SEED"])
    _seed_randomness(seed)
    _take_over_loop(_EPOCH_S + seed % _SEEDED_DATES_S)
    sys.excepthook = _print_error
    del sys.argv[0]
    _run_script(Path(sys.argv[0]))


def _seed_randomness(seed: int) -> None:
    """That includes the system's entropy, which NumPy and unseeded generators draw on."""
    entropy, seed_generator = random.Random(f"entropy {seed}"), random.Random.seed

    def urandom(size: int) -> bytes:
        return bytes(entropy.getrandbits(8) for _ in range(size))

    def seed_from_entropy(self: random.Random, a: Any = None, version: int = 2) -> None:
        seed_generator(self, entropy.getrandbits(64) if a is None else a, version)

    random.seed(seed)
    random.Random.seed = seed_from_entropy  # type: ignore[method-assign]
    vars(random).update(seed=vars(random)["_inst"].seed, _urandom=urandom)
    vars(os).update(urandom=urandom)


def _take_over_loop(epoch_s: float) -> None:
    pygame.display.init()  # Before the game can ask for another video driver.
    clock = GameClock()
    timers = Timers(clock)
    keyboard, mouse = Keyboard(timers), Mouse()
    loop = Loop(Connection(clock, [keyboard, mouse]).next_frame)
    replace_system_time(clock, loop, epoch_s)
    replace_pygame_time(clock, loop)
    replace_event_queue(clock, loop, timers)
    replace_polling(pygame.key, keyboard, loop)
    replace_polling(pygame.mouse, mouse, loop)
    is_drawn = "1" in (os.environ["FEELBENCH_DRAW"], os.environ["FEELBENCH_READS_SCREEN"])
    replace_display(loop, is_drawn=is_drawn)
    replace_sound()


def _print_error(kind: type[BaseException], error: BaseException, calls: Any) -> None:
    """Leaves out the driver's calls that lead to the game's."""
    while calls and not is_of_game(calls.tb_frame):
        calls = calls.tb_next
    sys.__excepthook__(kind, error.with_traceback(calls), calls)


def _run_script(script: Path) -> None:
    main = sys.modules["__main__"] = types.ModuleType("__main__")
    main.__file__ = str(script)
    sys.path[0] = str(script.parent)
    sys.path.append(ROOT.rstrip(os.sep))
    if script.with_name("__init__.py").exists():
        main.__package__ = script.parent.name
        sys.path.append(str(script.parent.parent))
    exec(compile(script.read_bytes(), str(script), "exec", dont_inherit=True), vars(main))
