"""What a result says of how its players were made."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path

from feelbench import _native
from feelbench._benchmark.protocol import TRACKS, chosen
from feelbench._core.arguments import text_of
from feelbench._core.output import write_file

METHOD_FILE = "method.json"
MOST_NAME_LETTERS = 100
MOST_NOTE_LETTERS = 10_000
_FORMAT = "feelbench-method"
_FORMAT_VERSION = 1


@dataclass(frozen=True)
class Method:
    """How the players were made. feelbench takes it on trust."""

    name: str
    """As a leaderboard shows it."""
    track: str | None = None
    """One of `TRACKS`, or None if the players were not trained on either."""
    frames: int | None = None
    """That each training played."""
    notes: str = ""
    """The rest: the learner, its settings and where its code is."""

    def __post_init__(self) -> None:
        if not isinstance(self.name, str) or not 0 < len(self.name.strip()) <= MOST_NAME_LETTERS:
            raise ValueError(f"a method's name must be text of 1 to {MOST_NAME_LETTERS} letters")
        if not isinstance(self.notes, str) or len(self.notes) > MOST_NOTE_LETTERS:
            raise ValueError(f"a method's notes must be text of up to {MOST_NOTE_LETTERS} letters")
        if self.track is not None:
            object.__setattr__(self, "track", chosen("track", self.track, [*TRACKS]))
        if self.frames is not None:
            if isinstance(self.frames, str) or not 0 <= self.frames < 2**63 or self.frames % 1:
                raise ValueError(f"frames must be a whole number from 0, not {self.frames!r}")
            object.__setattr__(self, "frames", int(self.frames))


def write_method(method: Method, path: Path) -> None:
    about = {"format": _FORMAT, "format_version": _FORMAT_VERSION, "method": asdict(method)}
    write_file(path, (json.dumps(about, indent=2) + "\n").encode())


def read_method(path: Path) -> Method:
    try:
        stored = json.loads(_native.read_text_file(text_of(path), 1))
        if stored["format"] != _FORMAT or stored["format_version"] > _FORMAT_VERSION:
            raise ValueError(f"this feelbench reads {_FORMAT} up to version {_FORMAT_VERSION}")
        return Method(**stored["method"])
    except (KeyError, RecursionError, TypeError, ValueError) as error:
        raise ValueError(f"'{path}' cannot be read as a baseline's method: {error}") from None
