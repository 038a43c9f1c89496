"""The game's side of docs/reference/protocol.md."""

from __future__ import annotations

import functools
import os
from collections.abc import Sequence
from pathlib import Path
from types import CodeType

from .clock import GameClock
from .devices import Keyboard, Mouse
from .listing import all_numbers
from .scope import Scope

_SIGNALS = int(os.environ["FEELBENCH_SIGNALS"])
"""A watch after these is `ready`."""


@functools.lru_cache(maxsize=None)  # noqa: UP033
def _compiled(expression: str) -> CodeType:
    return compile(expression, "watch", "eval")


class Connection:
    def __init__(self, clock: GameClock, devices: Sequence[Keyboard | Mouse]) -> None:
        self._clock, self._devices = clock, devices
        self._requests = Path(os.environ["FEELBENCH_IN"]).open(encoding="utf-8")  # noqa: SIM115
        self._answers = Path(os.environ["FEELBENCH_OUT"]).open("wb")  # noqa: SIM115
        self._scope = Scope()
        self._watches: list[str] = []
        self._has_greeted = False

    def next_frame(self) -> None:
        """Ends the frame that the game has run, and returns when feelbench asks for another."""
        if self._has_greeted:
            self._report_frame()
        else:
            self._has_greeted = True
            self._clock.start()
            self._say("feelbench 1")
        for device in self._devices:
            device.start_frame()
        while True:
            word, rest = self._next_request()
            if word == "frame":
                self._clock.advance(float(rest))
                return
            if word == "key":
                self._set_key(*rest.split(" ", 1))
            elif word == "watch":
                self._watches.append(rest)
            elif word == "list":
                self._list_numbers()

    def _next_request(self) -> tuple[str, str]:
        self._answers.flush()
        line = self._requests.readline()
        if not line:
            os._exit(0)  # The game could catch SystemExit.
        word, _, rest = line.strip().partition(" ")
        return word, rest.strip()

    def _say(self, line: str) -> None:
        self._answers.write(line.replace("\n", " ").encode(errors="replace") + b"\n")

    def _report_frame(self) -> None:
        values = [repr(self._value_of(index)) for index in range(len(self._watches))]
        if self._clock.busy_s > 0:
            self._say(f"busy {self._clock.busy_s!r}")
        self._say(" ".join(["values", *values]))

    def _value_of(self, index: int) -> float:
        try:
            value = eval(_compiled(self._watches[index]), self._scope)
            if index >= _SIGNALS:
                return float(bool(value))
            if not hasattr(value, "__float__"):
                raise TypeError(f"it is a {type(value).__name__}, not a number")
            return float(value)
        except Exception as error:
            self._say(f"error {index} {type(error).__name__}: {error}")
            return float("nan")

    def _set_key(self, value: str, name: str) -> None:
        if not any(it.set_key(name.lower(), float(value)) for it in self._devices):
            examples = "left, space, return, lshift and a"
            self._say(f"fail pygame has no key '{name}'; it has such keys as {examples}")
            self._answers.flush()
            os._exit(1)

    def _list_numbers(self) -> None:
        for expression, value in all_numbers():
            self._say(f"number {value!r} {expression}")
        self._say("end")
