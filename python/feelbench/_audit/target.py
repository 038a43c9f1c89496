"""Opens what the user has named: a scenario, a file, or a game with no file yet."""

import dataclasses
import itertools
import logging
import os
import warnings
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from feelbench import _native
from feelbench._audit.game_subject import GameSubject
from feelbench._audit.scenario_subject import ScenarioSubject
from feelbench._audit.subject import Subject
from feelbench._core.output import write_file
from feelbench._games.discovery.search import discover
from feelbench._games.frameworks import FRAMEWORKS, kind_of
from feelbench._games.game import Game, GameError, program_named
from feelbench._games.game_file import game_at, read_game
from feelbench._games.moves import Move, moves_in
from feelbench._games.section import Section
from feelbench._scenarios.builder import AnyScenario, SweepBuilder

_OF_FEELBENCH = (".toml", ".rec", ".so")


@dataclass(frozen=True)
class Target:
    subject: Subject
    file: Section
    """It is empty if the target is no scenario file."""
    found: tuple[Game, Sequence[Move]] | None = None
    """If the audit had to find the game's signals or moves itself."""


def open_target(given: AnyScenario, params: Mapping[str, Any], runtime: str | None) -> Target:
    name = "" if isinstance(given, type) else os.fsdecode(given)
    path, file = Path(name), Section("the file", {})
    game: Game | None
    moves: Sequence[Move]
    if _is_game(name):
        game, moves = game_at(path), []
    else:
        try:
            file = Section.of_file(path) if path.suffix.lower() == ".toml" else file
            game, moves = read_game(file, path.parent) if "game" in file else (None, moves_in(file))
        except ValueError as error:
            raise ValueError(f"'{path}': {error}") from None
    if game:
        if params:
            raise ValueError("a game has no parameters to set; its file says how it is played")
        runtime = program_named(runtime) if runtime else game.runtime
        return _game_target(dataclasses.replace(game, runtime=runtime), moves, file)
    if runtime:
        raise ValueError("a runtime is for a game, and this is a scenario")
    try:
        builder = SweepBuilder(given, params=params)
    except ValueError as error:
        if name.isidentifier() and str(error).startswith("unknown scenario"):
            raise ValueError(f"there is no folder '{name}', and it is an {error}") from None
        raise
    return Target(ScenarioSubject(builder, moves), file)


def _is_game(name: str) -> bool:
    path = Path(name)
    if not name:
        return False
    if name.lower() in _native.scenario_names():
        if path.is_dir():
            warnings.warn(f"{name} is the built-in scenario; the folder is ./{name}", stacklevel=5)
        return False
    return path.is_dir() or (path.suffix.lower() not in _OF_FEELBENCH and bool(kind_of(path)))


def _game_target(game: Game, moves: Sequence[Move], file: Section) -> Target:
    FRAMEWORKS[game.kind].find_runtime(game)
    seed = int(file.number("first_seed", 0, 0, 2**53))
    if game.watch and moves:
        return Target(GameSubject(game, moves, seed), file)
    logging.getLogger("feelbench").warning("trying keys to find the player, which takes a moment")
    try:
        found, its_moves = discover(dataclasses.replace(game, watch={}))
    except GameError:
        # The audit then meets the same failure, and gives it a row.
        return Target(GameSubject(game, moves or [Move.of_script("idle", ())], seed), file)
    game, moves = dataclasses.replace(found, watch=game.watch or found.watch), moves or its_moves
    return Target(GameSubject(game, moves, seed), file, (game, moves))


def save_game_file(text: str, folder: Path, name: str) -> Path:
    """Under a new name if a different file has that one, since the user may have edited it."""
    content = text.encode(errors="replace")
    paths = (folder / f"{name}{f'-{it}' * (it > 1)}.toml" for it in itertools.count(1))
    path = next(it for it in paths if not it.exists() or it.read_bytes() == content)
    write_file(path, content)
    return path
