"""Moves: named scripts, as a scenario file gives them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from feelbench._games.game import Event
from feelbench._games.section import Section

MOST_MOVES = 200
MOST_EVENTS = 100_000
LONGEST_MOVE_S = 600
USUAL_MOVE_S = 2.0

_TAIL_S = 1.0
"""After its last event, for a move that does not say how long it is."""


@dataclass(frozen=True)
class Move:
    name: str
    duration_s: float
    script: tuple[Event, ...]

    @classmethod
    def of_script(cls, name: str, script: Sequence[Event]) -> "Move":
        last_s = max((it.at_s for it in script), default=0)
        return cls(name, max(USUAL_MOVE_S, last_s + _TAIL_S), tuple(script))


def events_in(title: str, items: Sequence[Any]) -> tuple[Event, ...]:
    """In order of time."""
    events = []
    for item in items:
        event = Section(f"an event of {title}", item)
        at_s, seat = event.number("at_s", None, 0, LONGEST_MOVE_S), event.entries.get("seat", "")
        names = [it for it in event.entries if it not in ("at_s", "seat")]
        if not names or not all(it and it.isprintable() for it in names):
            raise ValueError(f"{event.title} needs a key or an action, such as space = 1")
        events += [Event(at_s, it, event.number(it, None, -1, 1), str(seat)) for it in names]
    return tuple(sorted(events, key=lambda it: it.at_s))


def moves_in(file: Section) -> list[Move]:
    moves: dict[str, Move] = {}
    for index, item in enumerate(file.listed("move", MOST_MOVES)):
        move = _move_of(Section("[[move]]", item, ("name", "duration_s", "script")), index)
        if moves.setdefault(move.name, move) is not move:
            raise ValueError(f"two moves have the name '{move.name}'")
    return list(moves.values())


def _move_of(section: Section, index: int) -> Move:
    name = section.text("name").lower() or f"move_{index + 1}"
    section.title = f"the move '{name}'"
    move = Move.of_script(name, events_in(section.title, section.listed("script", MOST_EVENTS)))
    duration_s = section.number("duration_s", move.duration_s, 0.1, LONGEST_MOVE_S + _TAIL_S)
    if move.script and move.script[0].at_s >= duration_s:
        raise ValueError(f"{section.title} ends at {duration_s:g} s, before its first event")
    return Move(name, duration_s, move.script)
