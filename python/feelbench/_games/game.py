"""What feelbench knows about a game, and what each framework must tell it."""

import shutil
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

DRIVERS = Path(__file__).with_name("drivers")


class Event(NamedTuple):
    """Sets a key or an action from a time on."""

    at_s: float
    name: str
    value: float
    seat: str = ""


@dataclass(frozen=True, kw_only=True)
class Game:
    """A scenario file's `[game]`."""

    kind: str
    root: Path
    """The folder that it needs, or the one file that holds it all. It runs in a copy."""
    main: str = ""
    """The script or program that starts it, relative to `root`."""
    args: Sequence[str] = ()
    runtime: str = ""
    """The program that runs it, if the user has named one."""
    setup: Sequence[Event] = ()
    ready: str = ""
    watch: Mapping[str, str] = field(default_factory=dict)
    """An expression in the game's language for each signal."""
    draw: bool = False
    timeout_s: float = 10
    """The real time that its start, or any one frame, may take."""
    version: str = ""
    """Differs whenever its files do, so that copies of them are known to be current."""


class Launch(NamedTuple):
    command: Sequence[str]
    folder: Path
    environment: Mapping[str, str] = {}


@dataclass(frozen=True, kw_only=True)
class Framework:
    """One `kind` of game."""

    title: str
    recognises: Callable[[Path], bool]
    """Whether a folder or a file is a game of this kind."""
    locate: Callable[[Path, str], tuple[Path, str]]
    """The `root` and `main` of a game, from the path and any `main` that the user gave."""
    find_runtime: Callable[[Game], str]
    """Raises a ValueError that names the package or flag, if there is none."""
    launch: Callable[[Game, Path], Launch]
    """How to start the copy in a folder. The game's `runtime` has been found by then."""
    prepare: Callable[[Game, Path, Callable[[Launch], str]], None] = lambda *_: None
    """Readies the first copy, which the others are made from. The third argument runs a program
    to its end, and gives the end of what it printed."""
    code_suffixes: Sequence[str] = ()
    """Of the files whose hash a table records."""


class GameError(Exception):
    """An episode of a game could not be played to its end."""

    def __init__(self, cause: str, reason: str, log: str = "") -> None:
        super().__init__(cause, reason, log)
        self.cause, self.reason, self.log = cause, reason, log

    def __str__(self) -> str:
        return self.reason + (f". Its log ends:\n{self.log}" if self.log else "")


def program_named(runtime: str) -> str:
    """The full path of the runtime that a user has named."""
    if (found := shutil.which(runtime)) is None:
        raise ValueError(f"the runtime '{runtime}' is not a program that can be run here")
    return str(Path(found).absolute())
