"""Reads and writes the scenario file of a game."""

import json
import os
import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from feelbench._games.files import version_of
from feelbench._games.frameworks import FRAMEWORKS, kind_of
from feelbench._games.game import Event, Game
from feelbench._games.moves import MOST_EVENTS, Move, events_in, moves_in
from feelbench._games.section import Section, one_of

MOST_WATCHES = 100
LONGEST_EXPRESSION = 500

_KEYS = "kind path main args runtime setup ready watch draw timeout_s"


def _game_in(section: Section, folder: Path) -> Game:
    """From a `[game]`, whose paths are relative to that folder."""
    path = Path(os.path.normpath((folder / Path(section.text("path")).expanduser()).absolute()))
    if not path.exists():
        raise ValueError(f"the game '{path}' does not exist")
    kind = section.text("kind") or kind_of(path)
    if not kind:
        raise ValueError(
            f"'{path}' is not a game that feelbench knows: it has no main.lua, project.godot or "
            'pygame script. For a program that speaks the protocol, set kind = "process"'
        )
    kind = one_of("kind of game", kind, list(FRAMEWORKS))
    main = section.text("main")
    if Path(main).is_absolute() or ".." in Path(main).parts:
        raise ValueError(f"main must be a path inside the game's folder, not '{main}'")
    root, main = FRAMEWORKS[kind].locate(path, main)
    runtime = section.text("runtime")
    return Game(
        kind=kind,
        root=root,
        main=main,
        args=tuple(map(str, section.listed("args", 1000))),
        runtime=str(folder.absolute() / Path(runtime).expanduser()) if "/" in runtime else runtime,
        setup=events_in("setup", section.listed("setup", MOST_EVENTS)),
        ready=_expression(section, "ready") if section.text("ready") else "",
        watch=_watches(Section("watch", section.entries.get("watch", {}))),
        draw=bool(section.number("draw", False, 0, 1)),
        timeout_s=section.number("timeout_s", Game.timeout_s, 0.1, 3600),
        version=version_of(root),
    )


def game_at(path: Path) -> Game:
    """One that has no file yet."""
    return _game_in(Section("the game", {"path": os.fspath(path)}), Path())


def read_game(file: Section, folder: Path) -> tuple[Game, list[Move]]:
    """A file without moves may have a `[[script]]`, which is then its one move."""
    if "scenario" in file:
        raise ValueError("a file has either a scenario or a [game], and not both")
    game = _game_in(Section("[game]", file.entries["game"], _KEYS.split()), folder)
    script = events_in("[[script]]", file.listed("script", MOST_EVENTS))
    return game, moves_in(file) or [Move.of_script("script", script)] * ("script" in file)


def _expression(section: Section, key: str) -> str:
    if not 0 < len(expression := section.text(key)) <= LONGEST_EXPRESSION:
        raise ValueError(f"{key} in {section.title} takes 1 to {LONGEST_EXPRESSION} characters")
    return expression


def _watches(section: Section) -> dict[str, str]:
    if len(section.entries) > MOST_WATCHES:
        raise ValueError(f"a game can have up to {MOST_WATCHES} watches")
    for name in section.entries:
        if not re.fullmatch(r"[a-z][a-z0-9_]*", name):
            raise ValueError(
                f"a watch's name must be snake_case, such as x or hero_y, not {name!r}"
            )
    return {name: _expression(section, name) for name in section.entries}


def game_file_text(game: Game, moves: Sequence[Move], kept: Section, folder: Path) -> str:
    """For a file in that folder. `kept` is the user's file, whose other keys carry over."""
    is_near = os.path.commonpath([game.root, folder.absolute()]) != os.sep
    path = os.path.relpath(game.root.resolve(), folder.resolve()) if is_near else str(game.root)
    table = {
        "kind": game.kind,
        "path": path,
        "main": game.main * game.root.is_dir(),
        "args": list(game.args),
        "runtime": game.runtime,
        "draw": game.draw,
        "timeout_s": game.timeout_s * (game.timeout_s != Game.timeout_s),
        "setup": _script_of(game.setup),
        "ready": game.ready,
    }
    others = {key: it for key, it in kept.entries.items() if key not in ("game", "move", "script")}
    parts = [
        _lines_of({"format_version": 1} | others),
        "[game]\n" + _lines_of({key: it for key, it in table.items() if it}),
        "[game.watch]\n" + _lines_of(game.watch),
        *("[[move]]\n" + _lines_of(vars(it) | {"script": _script_of(it.script)}) for it in moves),
    ]
    return "\n".join(parts)


def _script_of(script: Sequence[Event]) -> list[dict[str, float]]:
    return [{"at_s": it.at_s, it.name: it.value} for it in script]


def _lines_of(table: Mapping[str, object]) -> str:
    return "".join(f"{_pair_of(key, it)}\n" for key, it in table.items())


def _pair_of(key: str, value: object) -> str:
    return f"{key if re.fullmatch('[a-z0-9_]+', key) else _toml_of(key)} = {_toml_of(value)}"


def _toml_of(value: object) -> str:
    """On one line, as a script reads best."""
    if isinstance(value, dict):
        return f"{{ {', '.join(_pair_of(key, it) for key, it in value.items())} }}"
    if isinstance(value, list):
        return f"[{', '.join(map(_toml_of, value))}]"
    return (
        f"{value:.12g}"
        if isinstance(value, float)
        else json.dumps(value, ensure_ascii=False, default=str)
    )
